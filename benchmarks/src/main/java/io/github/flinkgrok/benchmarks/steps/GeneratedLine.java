package io.github.flinkgrok.benchmarks.steps;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** A generated line, and the values of the row that it stands for. */
record GeneratedLine(String text, List<@Nullable Object> row) {
  static final String LOGFMT_COLUMNS =
      "ts TIMESTAMP_LTZ(3), level STRING, msg STRING, path STRING, status INT, took DOUBLE";
  static final String SYSLOG_COLUMNS =
      "`timestamp` TIMESTAMP_LTZ(3), severity INT, hostname STRING, appname STRING, message STRING, `user` STRING, src STRING, action STRING, rule STRING, dpt INT";

  private static final Instant START = Instant.parse("2026-03-02T00:00:00Z");
  private static final DateTimeFormatter SYSLOG_TIME =
      DateTimeFormatter.ofPattern("MMM ppd HH:mm:ss", Locale.ENGLISH).withZone(ZoneOffset.UTC);

  /** Ten pairs, of which six are columns. The message is in quotes. */
  static GeneratedLine logfmt(int index, Random random) {
    Instant time = time(index, random);
    String level = pick(random, "info", "warn", "error");
    String message =
        pick(
            random,
            "request finished",
            "upstream is slow, retrying",
            "cache miss for the product list");
    String path =
        "/api/" + pick(random, "orders", "users", "search") + "/" + random.nextInt(100_000);
    int status = 200 + 100 * random.nextInt(4);
    double took = random.nextInt(5000) / 8.0;
    return new GeneratedLine(
        String.format(
            Locale.ROOT,
            "ts=%s level=%s caller=server.go:%d msg=\"%s\" method=GET path=%s status=%d took=%s client=%s trace_id=%016x",
            time,
            level,
            random.nextInt(900),
            message,
            path,
            status,
            took,
            address(random),
            random.nextLong()),
        List.of(time, level, message, path, status, took));
  }

  /** Two in five are from sshd, two from a firewall, and one from cron. */
  static GeneratedLine syslog(int index, Random random) {
    Instant time = time(index, random).truncatedTo(ChronoUnit.SECONDS);
    int severity = random.nextInt(8);
    String host = "node" + random.nextInt(50);
    String app = pick(random, "sshd", "sshd", "firewall", "firewall", "CRON");
    String user = app.equals("sshd") ? pick(random, "jo", "deploy", "root") : null;
    String source = app.equals("CRON") ? null : address(random);
    String action = app.equals("firewall") ? pick(random, "allow", "deny") : null;
    String rule = action == null ? null : pick(random, "web servers", "default deny");
    Integer port = action == null ? null : random.nextInt(65_536);
    String message =
        switch (app) {
          case "sshd" ->
              "Accepted publickey for %s from %s port %s ssh2"
                  .formatted(user, source, random.nextInt(65_536));
          case "firewall" ->
              "action=%s proto=tcp src=%s spt=%s dst=%s dpt=%s rule=\"%s\" len=%s"
                  .formatted(
                      action,
                      source,
                      random.nextInt(65_536),
                      address(random),
                      port,
                      rule,
                      random.nextInt(1500));
          default -> "(root) CMD (run-parts /etc/cron.hourly)";
        };
    return new GeneratedLine(
        "<%s>%s %s %s[%s]: %s"
            .formatted(
                32 + severity,
                SYSLOG_TIME.format(time),
                host,
                app,
                1 + random.nextInt(30_000),
                message),
        Arrays.asList(time, severity, host, app, message, user, source, action, rule, port));
  }

  /** The log is in order, with ten lines a second. */
  private static Instant time(int index, Random random) {
    return START.plusMillis(100L * index + 1 + random.nextInt(99));
  }

  private static String address(Random random) {
    return "10." + random.nextInt(256) + "." + random.nextInt(256) + "." + random.nextInt(256);
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
