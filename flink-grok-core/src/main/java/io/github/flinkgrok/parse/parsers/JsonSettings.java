package io.github.flinkgrok.parse.parsers;

import java.util.List;
import org.apache.flink.annotation.Internal;

/** The {@code json} parser: the fields of one JSON object. */
@Internal
public record JsonSettings() implements ParserSettings {
  @Override
  public List<String> knownFields() {
    return List.of();
  }

  @Override
  public boolean setsOtherFields() {
    return true;
  }

  @Override
  public FieldParser newParser() {
    return new JsonObjectParser();
  }
}
