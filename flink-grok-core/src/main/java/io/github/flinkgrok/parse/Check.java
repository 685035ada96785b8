package io.github.flinkgrok.parse;

import java.util.Locale;
import org.apache.flink.annotation.PublicEvolving;

/** The values of {@code fields.<column>.check}: kinds of value that Flink has no type for. */
@PublicEvolving
public enum Check {
  UUID,
  JSON,
  UINT8,
  UINT16,
  UINT32,
  UINT64;

  /** The value of the {@code check} option. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
