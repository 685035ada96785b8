package io.github.flinkgrok.benchmarks.breaking;

import static java.util.Objects.requireNonNull;

import io.github.flinkgrok.benchmarks.job.JavaGrokRows;
import io.github.flinkgrok.benchmarks.job.Totals;
import io.krakens.grok.api.Grok;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.types.Row;

/** What one would write by hand: a cheap regex finds an event's start, and java-grok its fields. */
final class JavaGrokJoiner implements Callable<Totals> {
  private final Grok grok = JavaGrokRows.compile("(?s)" + TraceReader.PATTERN);
  private final Matcher start = Pattern.compile("\\d{4}-\\d\\d-\\d\\d ").matcher("");
  private final Path file;

  JavaGrokJoiner(Path file) {
    this.file = file;
  }

  @Override
  public Totals call() throws IOException {
    long rows = 0;
    long sum = 0;
    StringBuilder event = new StringBuilder();
    try (BufferedReader lines = Files.newBufferedReader(file)) {
      for (String line = lines.readLine(); line != null; rows++) {
        event.setLength(0);
        event.append(line);
        while ((line = lines.readLine()) != null && !start.reset(line).lookingAt()) {
          event.append('\n').append(line);
        }
        Row row = parse(event.toString());
        sum += row.<Instant>getFieldAs(0).toEpochMilli() + row.<String>getFieldAs(4).length();
      }
    }
    return new Totals(rows, sum);
  }

  private Row parse(String event) {
    Map<String, Object> fields = grok.match(event).capture();
    return Row.of(
        JavaLog.TIME.parse((String) requireNonNull(fields.get("ts")), Instant::from),
        fields.get("level"),
        fields.get("thread"),
        fields.get("logger"),
        fields.get("message"));
  }
}
