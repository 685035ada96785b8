package io.github.flinkgrok.event;

import org.apache.flink.annotation.PublicEvolving;

/** Why an event gave no row. */
@PublicEvolving
public enum Reason {
  NO_MATCH("no-match"),
  BAD_VALUE("bad-value"),
  MISSING_REQUIRED("missing-required"),
  BAD_ENCODING("bad-encoding"),
  MALFORMED("malformed"),
  TOO_LONG("too-long"),
  MATCH_LIMIT("match-limit");

  private final String label;

  Reason(String label) {
    this.label = label;
  }

  /** The word that starts {@code _error}. */
  public String label() {
    return label;
  }
}
