package io.github.flinkgrok.breaker;

import io.github.flinkgrok.breaker.text.BreakerInput;
import io.github.flinkgrok.breaker.text.Emitter;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.regex.text.Scan;
import org.jspecify.annotations.Nullable;

/**
 * A fast path for a whole input that is one line of ASCII, as most messages and strings are. No
 * stage would change or cut it, so it is an event as it stands.
 */
final class PlainLine {
  private final Emitter emitter;
  private final TextSpan span = new TextSpan();

  private PlainLine(Emitter emitter) {
    this.emitter = emitter;
  }

  /** Null unless the spec makes such a line an event without fields of its own. */
  static @Nullable PlainLine of(BreakerSpec spec, BreakerInput input) {
    BreakerType type = spec.rule().cut().type();
    boolean applies =
        (type == BreakerType.NONE || type == BreakerType.LINE)
            && spec.choices().isEmpty()
            && !spec.decoding().stripAnsi()
            && spec.decoding().envelope() == Envelope.NONE
            && spec.decoding().charset().equals("UTF-8");
    return applies ? new PlainLine(new Emitter(input, input, spec.rule())) : null;
  }

  /** Sends the text as an event, or returns false if it is no such line. */
  boolean emit(byte[] bytes, int start, int end) {
    if (end - start > emitter.maxEventBytes()
        || Scan.controlOrNonAscii(bytes, start, end) < end
        || span.set(bytes, start, end, 0, 0).isBlank()) {
      return false;
    }
    span.ascii = true;
    emitter.emit(span);
    return true;
  }
}
