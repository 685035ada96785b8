package io.github.flinkgrok.time;

/** One way to write a time, or a piece of one. Immutable. */
interface TimeLayout {
  /** Reads at the cursor, and sets its fields. After a failure the cursor may be anywhere. */
  boolean read(TimeCursor text);

  /** The bits of the fields that it can set. */
  int fields();
}
