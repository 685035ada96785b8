package io.github.flinkgrok.breaker.json;

import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.decode.Stage;
import io.github.flinkgrok.decode.StageState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The first bytes of a JSON document, up to the event limit. They are the text of the reject if it
 * lacks the array, and they hold the elements that wait for parent fields which may follow it.
 */
final class DocumentHead {
  private record Element(int start, int end, long linesBefore) {}

  private static final Element BLANK = new Element(0, 0, 0);

  private final int limit;
  private final Bytes text = new Bytes();
  private final List<Element> waiting = new ArrayList<>();
  private final TextSpan span = new TextSpan();
  private long position;
  private long linesBefore;
  private boolean growing;

  DocumentHead(int limit) {
    this.limit = limit;
  }

  void begin(long position, long linesBefore) {
    text.clear();
    this.position = position;
    this.linesBefore = linesBefore;
    growing = true;
  }

  boolean isGrowing() {
    return growing;
  }

  /** How many more bytes it can be given. */
  int room() {
    return growing ? Math.max(0, limit - text.length()) : Integer.MAX_VALUE;
  }

  void add(byte[] bytes, int start, int end) {
    if (growing) {
      text.add(bytes, start, end);
    }
  }

  /** Keeps an element, whose text has been added, until {@link #stop}. */
  void defer(TextSpan element) {
    int start = (int) (element.position - position);
    waiting.add(new Element(start, start + element.end - element.start, element.linesBefore));
  }

  /** Takes no more text, and hands over the elements that wait. Returns whether there were any. */
  boolean stop(Consumer<TextSpan> receiver) {
    for (Element each : waiting) {
      receiver.accept(
          span.set(text.array(), each.start, each.end, position + each.start, each.linesBefore));
    }
    boolean any = !waiting.isEmpty();
    waiting.clear();
    growing = false;
    return any;
  }

  /** The text, placed at its start or, if that is no longer held, at the given later place. */
  TextSpan text(long laterPosition, long laterLines) {
    return growing
        ? span.set(text.array(), 0, text.length(), position, linesBefore)
        : span.set(text.array(), 0, text.length(), laterPosition, laterLines);
  }

  void forgetText() {
    text.clear();
  }

  long held() {
    return growing ? position : Stage.NOTHING;
  }

  void state(StageState state) {
    state.bytes(text);
    position = state.number(position);
    linesBefore = state.number(linesBefore);
    growing = state.flag(growing);
    state.list(
        waiting,
        BLANK,
        e -> new Element(state.count(e.start), state.count(e.end), state.number(e.linesBefore)));
  }
}
