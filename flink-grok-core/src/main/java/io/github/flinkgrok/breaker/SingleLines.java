package io.github.flinkgrok.breaker;

import java.util.function.Consumer;

/** Makes an event of each line that is not blank. */
final class SingleLines implements LineHandler {
  private final Emitter emitter;
  private final Consumer<Span> reader;

  SingleLines(Emitter emitter, Consumer<Span> reader) {
    this.emitter = emitter;
    this.reader = reader;
  }

  @Override
  public void line(Span line) {
    if (!line.isBlank()) {
      reader.accept(line);
    }
  }

  @Override
  public void piece(Span piece, boolean first, boolean last) {
    emitter.tooLong(piece);
  }
}
