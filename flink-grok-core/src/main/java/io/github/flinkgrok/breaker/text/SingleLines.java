package io.github.flinkgrok.breaker.text;

import java.util.function.Consumer;
import org.apache.flink.annotation.Internal;

/** Makes an event of each line that is not blank. */
@Internal
public final class SingleLines implements LineHandler {
  private final Emitter emitter;
  private final Consumer<TextSpan> reader;

  public SingleLines(Emitter emitter, Consumer<TextSpan> reader) {
    this.emitter = emitter;
    this.reader = reader;
  }

  @Override
  public void line(TextSpan line) {
    if (!line.isBlank()) {
      reader.accept(line);
    }
  }

  @Override
  public void piece(TextSpan piece, boolean first, boolean last) {
    emitter.tooLong(piece);
  }
}
