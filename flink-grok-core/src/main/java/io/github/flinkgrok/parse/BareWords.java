package io.github.flinkgrok.parse;

import java.util.Locale;
import org.apache.flink.annotation.PublicEvolving;

/** The values of {@code kv.bare-words}: what a word without a value separator is. */
@PublicEvolving
public enum BareWords {
  /** Part of the unquoted value before it. */
  VALUE,
  /** A name, with the value {@code true}. */
  KEY,
  /** Nothing: it is dropped. */
  SKIP;

  /** The value of the {@code kv.bare-words} option. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
