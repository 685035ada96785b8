package io.github.flinkgrok.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.breaker.BreakerFuzz;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.parse.parsers.ParserFuzz;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.ExpressionFuzz;
import io.github.flinkgrok.regex.Extent;
import io.github.flinkgrok.time.TimeFormat;
import io.github.flinkgrok.time.TimeParser;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;

/**
 * Jazzer's entry point, for {@code flink-grok-core/fuzz}. Each target may only refuse its input.
 */
public final class Fuzz {
  private Fuzz() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    run(System.getProperty("fuzz.target"), input);
  }

  static void run(String target, byte[] input) throws IOException {
    switch (target) {
      case "grok" -> ExpressionFuzz.run(Dialect.GROK, input);
      case "regex" -> ExpressionFuzz.run(Dialect.REGEX, input);
      case "pattern-file" -> patternFile(new String(input, UTF_8));
      case "time" -> time(new String(input, UTF_8));
      case "breaker" -> BreakerFuzz.run(input);
      case "kv", "logfmt", "json", "csv", "syslog", "cef" -> ParserFuzz.run(target, input);
      default -> throw new IllegalArgumentException("No such target: " + target);
    }
  }

  private static void patternFile(String text) {
    try {
      PatternLibrary library = PatternLibrary.EMPTY.withFile("file", text);
      for (String name : library.definitions().keySet()) {
        ExpressionSpec.of(Dialect.GROK, "%{" + name + "}", library, Extent.ANYWHERE).compile();
      }
    } catch (SpecException refused) {
      assertThat(refused.getMessage()).contains("file, line");
    }
  }

  /** Input: a time, and perhaps a tilde and a format. */
  private static void time(String input) {
    String[] parts = input.split("~", 2);
    TimeFormat format;
    try {
      format =
          TimeFormat.of(
              List.of(parts).subList(1, parts.length), ZoneId.of("Europe/Berlin"), Locale.ENGLISH);
    } catch (SpecException refused) {
      return;
    }
    byte[] text = parts[0].getBytes(UTF_8);
    TimeParser parser = format.newParser();
    for (TimeParser.Target target : TimeParser.Target.values()) {
      if (!parser.parse(text, 0, text.length, target)) {
        assertThat(parser.failure()).isNotBlank();
      } else if (target == TimeParser.Target.INSTANT) {
        assertThat(parser.nano()).isBetween(0, 999_999_999);
      }
    }
    format.newFinder().find(text, 0, text.length, text.length);
  }
}
