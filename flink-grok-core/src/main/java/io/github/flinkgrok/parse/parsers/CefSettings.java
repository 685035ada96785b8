package io.github.flinkgrok.parse.parsers;

import java.util.List;
import org.apache.flink.annotation.Internal;

/** The {@code cef} parser: ArcSight's Common Event Format. */
@Internal
public record CefSettings() implements ParserSettings {
  @Override
  public List<String> knownFields() {
    return CefParser.HEADER;
  }

  @Override
  public boolean setsOtherFields() {
    return true;
  }

  @Override
  public FieldParser newParser() {
    return new CefParser();
  }
}
