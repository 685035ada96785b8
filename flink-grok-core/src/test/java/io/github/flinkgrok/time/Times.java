package io.github.flinkgrok.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.time.TimeParser.Target;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;

/** Runs the parser on text, and gives its result or its failure as text. */
final class Times {
  static final long REFERENCE = Instant.parse("2025-06-15T12:00:00Z").toEpochMilli();

  private Times() {}

  static TimeFormat format(String... formats) {
    return TimeFormat.of(List.of(formats), ZoneOffset.UTC, Locale.ENGLISH);
  }

  static TimeParser parser(String... formats) {
    return referred(format(formats).newParser());
  }

  static TimeParser parserIn(String zone, String... formats) {
    return referred(TimeFormat.of(List.of(formats), ZoneId.of(zone), Locale.ENGLISH).newParser());
  }

  static <R extends TimeReader> R referred(R reader) {
    reader.reference(REFERENCE);
    return reader;
  }

  static String instant(TimeParser parser, String text) {
    return read(parser, text, Target.INSTANT);
  }

  /** Digits stand around the range, so that reading outside it shows. */
  static String read(TimeParser parser, String text, Target target) {
    byte[] bytes = ("11" + text + "11").getBytes(UTF_8);
    if (!parser.parse(bytes, 2, bytes.length - 2, target)) {
      return parser.failure();
    }
    LocalDateTime wall =
        LocalDateTime.ofEpochSecond(parser.epochSecond(), parser.nano(), ZoneOffset.UTC);
    return switch (target) {
      case INSTANT -> Instant.ofEpochSecond(parser.epochSecond(), parser.nano()).toString();
      case DATE_TIME -> wall.toString();
      case DATE -> wall.toLocalDate().toString();
      case TIME -> wall.toLocalTime().toString();
    };
  }
}
