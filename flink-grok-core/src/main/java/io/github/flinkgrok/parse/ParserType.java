package io.github.flinkgrok.parse;

import java.util.Locale;
import org.apache.flink.annotation.PublicEvolving;

/** The values of {@code parser}: formats that a step reads without an expression. */
@PublicEvolving
public enum ParserType {
  KV,
  LOGFMT,
  JSON,
  CSV,
  SYSLOG,
  CEF;

  /** The value of the {@code parser} option. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
