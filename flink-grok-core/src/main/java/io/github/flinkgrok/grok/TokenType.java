package io.github.flinkgrok.grok;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.regex.syntax.Span;
import java.util.Locale;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** The type in a token such as {@code %{INT:bytes:int}}. */
@Internal
public enum TokenType {
  STRING,
  BIGINT,
  DOUBLE,
  BOOLEAN,
  DATE,
  TIME,
  TIMESTAMP;

  /** Null for the empty name. */
  static @Nullable TokenType named(String name, Span span) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "" -> null;
      case "int", "long" -> BIGINT;
      case "float", "double" -> DOUBLE;
      case "boolean" -> BOOLEAN;
      case "string" -> STRING;
      case "date" -> DATE;
      case "time" -> TIME;
      case "timestamp" -> TIMESTAMP;
      default ->
          throw span.error(
              "Unknown type "
                  + quote(name)
                  + ". The types are int, long, float, double, boolean, string, date, time and"
                  + " timestamp.");
    };
  }
}
