package io.github.flinkgrok.event;

import java.util.StringJoiner;
import org.apache.flink.annotation.PublicEvolving;

/**
 * Where an event starts.
 *
 * @param source the file or stream; empty if it has no name
 * @param line the line, from 1; {@link #UNKNOWN} if reading did not begin at the start
 * @param offset the byte offset in the decompressed file or the message, or {@link #UNKNOWN}
 */
@PublicEvolving
public record Place(String source, long line, long offset) {
  public static final long UNKNOWN = -1;

  @Override
  public String toString() {
    StringJoiner parts = new StringJoiner(", ").setEmptyValue("the input");
    if (!source.isEmpty()) {
      parts.add(source);
    }
    if (line != UNKNOWN) {
      parts.add("line " + line);
    }
    if (offset != UNKNOWN) {
      parts.add("byte " + offset);
    }
    return parts.toString();
  }
}
