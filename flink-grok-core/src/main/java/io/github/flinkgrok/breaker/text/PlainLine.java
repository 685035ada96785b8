package io.github.flinkgrok.breaker.text;

import io.github.flinkgrok.regex.text.Scan;
import org.apache.flink.annotation.Internal;

/**
 * A fast path for a text that is one line of ASCII, as most messages, strings and shipped lines
 * are. No stage would change or cut it, so it is an event as it stands.
 */
@Internal
public final class PlainLine {
  private final Emitter emitter;
  private final TextSpan span = new TextSpan();

  public PlainLine(Emitter emitter) {
    this.emitter = emitter;
  }

  /** Sends the text as an event at that place, or returns false if it is no such line. */
  public boolean emit(byte[] bytes, int start, int end, long position, long linesBefore) {
    if (end - start > emitter.maxEventBytes()
        || Scan.controlOrNonAscii(bytes, start, end) < end
        || span.set(bytes, start, end, position, linesBefore).isBlank()) {
      return false;
    }
    span.ascii = true;
    emitter.emit(span);
    return true;
  }
}
