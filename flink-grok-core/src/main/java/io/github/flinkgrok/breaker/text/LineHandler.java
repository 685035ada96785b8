package io.github.flinkgrok.breaker.text;

import io.github.flinkgrok.decode.Stage;
import io.github.flinkgrok.decode.StageState;
import org.apache.flink.annotation.Internal;

/** Takes the lines of a {@link LineSplitter}. The other methods are those of a {@link Stage}. */
@Internal
public interface LineHandler {
  /** A whole line, without its end. */
  void line(TextSpan line);

  /** A piece of a line that is over the limit. */
  void piece(TextSpan piece, boolean first, boolean last);

  default void flush(boolean last) {}

  default long held() {
    return Stage.NOTHING;
  }

  default void state(StageState state) {}
}
