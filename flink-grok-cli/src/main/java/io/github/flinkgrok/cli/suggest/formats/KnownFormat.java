package io.github.flinkgrok.cli.suggest.formats;

import io.github.flinkgrok.cli.suggest.sample.SuggestedOptions;
import io.github.flinkgrok.cli.suggest.values.Grok;
import io.github.flinkgrok.cli.suggest.values.Share;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A format that the library has patterns for.
 *
 * @param patterns one for each kind of line that the product writes
 * @param fallback a pattern for other lines that share fields with these; empty if there is none
 * @param breaker the options that join its lines; none if that depends on the log
 * @param enough whether a share of matching lines shows that a log has this format
 */
record KnownFormat(
    String name,
    List<String> patterns,
    String fallback,
    SuggestedOptions breaker,
    Predicate<Share> enough) {

  /** A query begins at one of two lines. The server's three lines at each start are dropped. */
  static final KnownFormat SLOW_QUERIES =
      product("MySQL's slow queries", "%{MYSQL_SLOW}")
          .withBreaker(
              "regex",
              "(?:\\n?^.* started with:\\n.*\\nTime\\s+Id .*)+\\n"
                  + "|(?<!^# Time: .{1,40})\\n(?=# (?:Time|User@Host): )");

  static final KnownFormat AUDITD = product("auditd", "%{AUDITD}");

  /** Of two that match as many lines, the first is taken. */
  private static final List<KnownFormat> ALL =
      List.of(
          product("A combined access log", "%{COMBINEDAPACHELOG}")
              .withFallback("%{COMBINEDAPACHELOG} %{GREEDYDATA:message}"),
          product("nginx's access log", "%{NGINX_ACCESS}")
              .withFallback("%{NGINX_ACCESS} %{GREEDYDATA:message}"),
          product("An access log with virtual hosts", "%{HOSTPORT:vhost} %{COMBINEDAPACHELOG}"),
          product("A common access log", "%{COMMONAPACHELOG}"),
          product("nginx's error log", "%{NGINX_ERROR}"),
          product("Apache's error log", "%{HTTPD24_ERRORLOG}", "%{HTTPD20_ERRORLOG}"),
          product("AWS ALB", "%{AWS_ALB}"),
          product("AWS ELB", "%{ELB_ACCESS_LOG}"),
          product("AWS VPC flows", "%{AWS_VPC_FLOW}"),
          product("AWS S3", "%{S3_ACCESS_LOG}"),
          product("AWS CloudFront", "%{CLOUDFRONT_ACCESS_LOG}"),
          product("HAProxy", "%{HAPROXYHTTP}", "%{HAPROXYTCP}").withFallback("%{SYSLOGLINE}"),
          product("Squid", "%{SQUID3}"),
          product("BIND's queries", "%{BIND9}"),
          product("PostgreSQL", "%{POSTGRESQL_LOG}").withBreaker("indented", ""),
          product("MySQL's error log", "%{MYSQL_ERROR}")
              .withBreaker("starts-with", "%{MYSQL_TIMESTAMP}"),
          product("Redis", "%{REDISLOG}"),
          product("Kafka", "%{KAFKA_LOG}").withBreaker("starts-with", "\\[%{TIMESTAMP_ISO8601}\\]"),
          AUDITD,
          product("klog", "%{KLOG}"),
          product("Spring Boot", "%{SPRING_BOOT}"),
          product("Ruby's Logger", "%{RUBY_LOGGER}"),
          layout("Python's logging", "%{PYTHON_LOGGING}"),
          layout("Log4j", "%{LOG4J}"));

  /** The format that matches most of the lines, if it matches enough. */
  static Optional<KnownFormat> of(List<String> lines) {
    Optional<KnownFormat> best = Optional.empty();
    long bestHits = 0;
    for (int i = 0; i < ALL.size() && bestHits < lines.size(); i++) {
      KnownFormat format = ALL.get(i);
      Share share =
          Share.of(
              lines,
              format.patterns.stream().map(Grok::matchesWhole).reduce(Predicate::or).orElseThrow());
      if (share.hits() > bestHits && format.enough.test(share)) {
        best = Optional.of(format);
        bestHits = share.hits();
      }
    }
    return best;
  }

  private static KnownFormat product(String name, String... patterns) {
    return new KnownFormat(name, List.of(patterns), "", SuggestedOptions.NONE, Share::isHalf);
  }

  /** A general layout fits a part of many other logs by chance. */
  private static KnownFormat layout(String name, String pattern) {
    return new KnownFormat(name, List.of(pattern), "", SuggestedOptions.NONE, Share::isNearlyAll);
  }

  private KnownFormat withFallback(String pattern) {
    return new KnownFormat(name, patterns, pattern, breaker, enough);
  }

  private KnownFormat withBreaker(String type, String expression) {
    SuggestedOptions options = SuggestedOptions.NONE.with("breaker", type);
    return new KnownFormat(
        name,
        patterns,
        fallback,
        expression.isEmpty() ? options : options.with("breaker." + type, expression),
        enough);
  }
}
