package io.github.flinkgrok.datastream;

/** Savepoints among the test resources hold this class. */
public record Line(String pod, String text, long time) {
  static Line of(String pod, String text) {
    return new Line(pod, text, 0);
  }
}
