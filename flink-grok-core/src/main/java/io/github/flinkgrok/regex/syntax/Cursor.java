package io.github.flinkgrok.regex.syntax;

import io.github.flinkgrok.event.SpecException;
import org.apache.flink.annotation.Internal;

/** A position in a source that is being parsed. */
@Internal
public final class Cursor {
  static final int END = -1;

  private final Source source;
  private final String text;
  private int position;

  public Cursor(Source source) {
    this.source = source;
    this.text = source.text();
  }

  public int position() {
    return position;
  }

  void moveTo(int position) {
    this.position = position;
  }

  public boolean atEnd() {
    return position >= text.length();
  }

  /** The next code point, or {@link #END}. */
  public int peek() {
    return atEnd() ? END : text.codePointAt(position);
  }

  public int next() {
    int codePoint = peek();
    if (codePoint == END) {
      throw error(position, "The text ends too early.");
    }
    position += Character.charCount(codePoint);
    return codePoint;
  }

  public boolean sees(String expected) {
    return text.startsWith(expected, position);
  }

  public boolean take(String expected) {
    boolean seen = sees(expected);
    position += seen ? expected.length() : 0;
    return seen;
  }

  /** Takes the characters before the first of {@code stops}, or before the end. */
  public String takeUntil(String stops) {
    int start = position;
    while (!atEnd() && stops.indexOf(text.charAt(position)) < 0) {
      position++;
    }
    return text.substring(start, position);
  }

  /** Takes the characters before {@code closer}, and the closer. */
  String takeClosed(String closer, int opened) {
    String content = takeUntil(closer);
    if (!take(closer)) {
      throw error(opened, "A closing " + closer + " is missing.");
    }
    return content;
  }

  /** Takes up to {@code most} ASCII digits. Gives -1 if there are none, and never overflows. */
  int takeNumber(int radix, int most) {
    long value = -1;
    for (int count = 0;
        count < most && peek() < 0x80 && Character.digit(peek(), radix) >= 0;
        count++) {
      value =
          Math.min(
              Math.max(value, 0) * radix + Character.digit(next(), radix), Integer.MAX_VALUE - 1);
    }
    return (int) value;
  }

  public Span spanFrom(int start) {
    return new Span(source, start, position);
  }

  public SpecException error(int at, String problem) {
    return new Span(source, at, at).error(problem);
  }

  SpecException unsupported(int at, String construct) {
    return error(at, "Not supported: " + construct + ".");
  }
}
