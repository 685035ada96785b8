package io.github.flinkgrok.event;

import org.apache.flink.annotation.PublicEvolving;

/**
 * Text that gave no row.
 *
 * @param detail the particulars of the reason, such as the column and its value
 */
@PublicEvolving
public record Reject(String text, Reason reason, String detail, Place place) {
  /** The value of {@code _error}: the reason, then the particulars. */
  public String error() {
    return reason.label() + ": " + detail;
  }
}
