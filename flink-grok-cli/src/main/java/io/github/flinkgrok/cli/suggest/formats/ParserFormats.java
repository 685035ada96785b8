package io.github.flinkgrok.cli.suggest.formats;

import io.github.flinkgrok.cli.suggest.header.Levels;
import io.github.flinkgrok.cli.suggest.sample.LogFormat;
import io.github.flinkgrok.cli.suggest.sample.Sample;
import io.github.flinkgrok.cli.suggest.sample.SuggestedOptions;
import io.github.flinkgrok.cli.suggest.values.Share;
import io.github.flinkgrok.parse.parsers.CefSettings;
import io.github.flinkgrok.parse.parsers.SyslogSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Recognises lines that one of the parsers reads whole: syslog, CEF and pairs. */
final class ParserFormats {
  private static final List<String> USUAL_SYSLOG_FIELDS =
      List.of("timestamp", "hostname", "appname", "procid", "message");

  /** As firewalls send pairs, without syslog's time and host. */
  private static final Pattern PRIORITY_AND_PAIR = Pattern.compile("^<\\d{1,3}>\\w+=");

  private ParserFormats() {}

  static Optional<LogFormat> syslog(Sample sample, SuggestedOptions base) {
    SuggestedOptions lines = base.with("parser", "syslog");
    SuggestedOptions joined = base.with("breaker", "stack-trace").and(lines);
    Sample.Reading<Map<String, String>> byLine = sample.fields(lines);
    if (!isSyslog(byLine.rows())) {
      return Optional.empty();
    }
    Sample.Reading<Map<String, String>> byTrace = sample.fields(joined);
    boolean hasTraces = byTrace.rejects().size() < byLine.rejects().size();
    if (!(hasTraces ? byTrace : byLine).parsed().isMost()) {
      return Optional.empty();
    }
    List<String> fields =
        new SyslogSettings()
            .knownFields().stream()
                .filter(
                    field ->
                        USUAL_SYSLOG_FIELDS.contains(field)
                            || byLine.rows().stream().anyMatch(has(field)))
                .toList();
    return Optional.of(LogFormat.fixed("Syslog", hasTraces ? joined : lines, fields));
  }

  /** The parser takes any line that starts with a time, and its next word for the host. */
  private static boolean isSyslog(List<Map<String, String>> rows) {
    Predicate<Map<String, String>> hasLevel =
        row ->
            Levels.isLevel(row.getOrDefault("hostname", ""))
                || Levels.isLevel(row.getOrDefault("appname", ""));
    Predicate<Map<String, String>> hasMonthAndHost =
        row ->
            row.getOrDefault("timestamp", "").matches("\\p{Alpha}.*")
                && !row.getOrDefault("hostname", "").matches("[A-Z][a-z]+");
    Predicate<Map<String, String>> hasCef =
        row -> row.getOrDefault("message", "").startsWith("CEF:");
    boolean tagged = Share.of(rows, has("appname").or(hasCef)).isMost();
    return Share.of(rows, has("facility")).isMost()
        || (tagged
            && !Share.of(rows, hasLevel).isCommon()
            && rows.stream()
                .anyMatch(has("hostname").and(has("procid").or(hasMonthAndHost).or(hasCef))));
  }

  static Optional<LogFormat> cef(SuggestedOptions base, List<String> lines) {
    ParserTrial parser = new ParserTrial(new CefSettings());
    return Share.of(lines, line -> line.startsWith("CEF:") && parser.reads(line)).isMost()
        ? Optional.of(LogFormat.keyed("CEF", base.with("parser", "cef")).withDecimalPoints(true))
        : Optional.empty();
  }

  static Optional<LogFormat> pairs(SuggestedOptions base, List<String> lines) {
    if (Share.of(lines, PRIORITY_AND_PAIR.asPredicate()).isMost()) {
      SuggestedOptions options = base.with("pattern", "\\A<%{INT:priority}>%{GREEDYDATA:message}");
      return Optional.of(
          LogFormat.fixed("A syslog priority", options, List.of("priority", "message")));
    }
    PairSyntax syntax = PairSyntax.of(lines);
    return Share.of(lines, syntax::isOnlyPairs).isMost()
        ? Optional.of(
            LogFormat.keyed("Pairs", base.and(syntax.options(""))).withDecimalPoints(true))
        : Optional.empty();
  }

  private static Predicate<Map<String, String>> has(String field) {
    return row -> row.containsKey(field);
  }
}
