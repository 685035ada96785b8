package io.github.flinkgrok.breaker;

import io.github.flinkgrok.decode.Stage;
import io.github.flinkgrok.decode.State;

/** Takes the lines of a {@link LineSplitter}. The other methods are those of a {@link Stage}. */
interface LineHandler {
  /** A whole line, without its end. */
  void line(Span line);

  /** A piece of a line that is over the limit. */
  void piece(Span piece, boolean first, boolean last);

  default void flush(boolean last) {}

  default long held() {
    return Stage.NOTHING;
  }

  default void state(State state) {}
}
