package io.github.flinkgrok.parse.parsers;

import io.github.flinkgrok.grok.TokenType;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** The {@code syslog} parser: RFC 5424 and RFC 3164. */
@Internal
public record SyslogSettings() implements ParserSettings {
  @Override
  public List<String> knownFields() {
    return List.of(
        "facility", "severity", "timestamp", "hostname", "appname", "procid", "msgid", "message");
  }

  @Override
  public boolean setsOtherFields() {
    return true;
  }

  @Override
  public boolean maySet(String field) {
    return field.startsWith("sd.") || knownFields().contains(field);
  }

  @Override
  public @Nullable TokenType typeOf(String knownField) {
    return switch (knownField) {
      case "facility", "severity" -> TokenType.BIGINT;
      case "timestamp" -> TokenType.TIMESTAMP;
      default -> null;
    };
  }

  @Override
  public FieldParser newParser() {
    return new SyslogParser();
  }
}
