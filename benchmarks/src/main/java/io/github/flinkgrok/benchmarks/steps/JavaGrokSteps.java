package io.github.flinkgrok.benchmarks.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.benchmarks.job.JavaGrokRows;
import io.krakens.grok.api.Grok;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.flink.types.Row;

/** The three steps as a user of java-grok would write them, with a splitter for the pairs. */
final class JavaGrokSteps {
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .appendPattern("MMM ppd HH:mm:ss")
          .parseDefaulting(ChronoField.YEAR, 2026)
          .toFormatter(Locale.ENGLISH)
          .withZone(ZoneOffset.UTC);

  private final Grok header =
      JavaGrokRows.compile(
          "^<%{NONNEGINT:pri}>%{SYSLOGTIMESTAMP:timestamp} %{NOTSPACE:hostname} %{PROG:appname}(?:\\[%{POSINT:procid}\\])?: %{GREEDYDATA:message}");
  private final Grok login = JavaGrokRows.compile(Approach.LOGIN);

  Row parse(byte[] bytes, int start, int end) {
    Map<String, Object> fields =
        header.match(new String(bytes, start, end - start, UTF_8)).capture();
    String message = String.valueOf(fields.get("message"));
    Object app = fields.get("appname");
    Map<String, ?> inner =
        "sshd".equals(app)
            ? login.match(message).capture()
            : "firewall".equals(app) ? pairs(message) : Map.of();
    return Row.of(
        TIME.parse(String.valueOf(fields.get("timestamp")), Instant::from),
        Integer.parseInt(String.valueOf(fields.get("pri"))) % 8,
        fields.get("hostname"),
        app,
        message,
        inner.get("user"),
        inner.get("src"),
        inner.get("action"),
        inner.get("rule"),
        inner.get("dpt") instanceof String port ? Integer.valueOf(port) : null);
  }

  private static Map<String, String> pairs(String text) {
    Map<String, String> pairs = new HashMap<>();
    int at = 0;
    for (int equals; (equals = text.indexOf('=', at)) >= 0; ) {
      int quotes = text.startsWith("\"", equals + 1) ? 1 : 0;
      int start = equals + 1 + quotes;
      int found = text.indexOf(quotes == 1 ? '"' : ' ', start);
      int end = found < 0 ? text.length() : found;
      pairs.put(text.substring(at, equals), text.substring(start, end));
      at = end + quotes + 1;
    }
    return pairs;
  }
}
