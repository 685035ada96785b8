package io.github.flinkgrok.regex.syntax;

import static io.github.flinkgrok.event.Messages.printable;

import io.github.flinkgrok.event.SpecException;
import org.apache.flink.annotation.Internal;

/** The characters {@code [start, end)} of a source. */
@Internal
public record Span(Source source, int start, int end) {
  private static final int CONTEXT = 60;
  private static final int LONGEST_CHAIN_SHOWN = 8;

  public String text() {
    return source.text().substring(start, end);
  }

  public SpecException error(String problem) {
    return new SpecException(problem + "\n" + trace(LONGEST_CHAIN_SHOWN));
  }

  /** Shows this span with a caret, then the tokens that led to it: {@code most}, and the first. */
  public String trace(int most) {
    StringBuilder message = new StringBuilder();
    int shown = 0;
    for (Span span = this; span != null; span = span.source.usedAt()) {
      if (++shown <= most || span.source.usedAt() == null) {
        message.append(shown == 1 ? "at" : "\nreached from").append(span.describe());
      }
    }
    return message.toString();
  }

  private String describe() {
    String text = source.text();
    int from = Math.max(0, start - CONTEXT);
    int to = Math.min(text.length(), start + CONTEXT);
    String before = (from > 0 ? "..." : "") + printable(text.substring(from, start));
    String after = printable(text.substring(start, to)) + (to < text.length() ? "..." : "");
    return " character %s of %s:\n  %s%s\n  %s^"
        .formatted(
            start + 1,
            source.title(),
            before,
            after,
            " ".repeat(before.codePointCount(0, before.length())));
  }
}
