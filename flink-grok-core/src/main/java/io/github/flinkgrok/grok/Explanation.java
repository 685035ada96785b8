package io.github.flinkgrok.grok;

import io.github.flinkgrok.regex.syntax.Span;
import java.util.List;
import org.apache.flink.annotation.Internal;

/** What a list of expressions makes of one text. Positions are indexes into that {@code String}. */
@Internal
public sealed interface Explanation {
  /** The expression that matched or came nearest, from 1. */
  int expression();

  /** The fields that it found, or had found before it failed, in order of appearance. */
  List<Mark> marks();

  /** One line for a message. */
  String summary();

  record Mark(String field, int start, int end) {}

  record Hit(int expression, List<Mark> marks, String summary) implements Explanation {}

  /**
   * No expression matched.
   *
   * @param position how far the expression got
   * @param token what failed, as it is written: the token or group of a field if there is one
   * @param place the exact part that failed
   */
  record Miss(
      int expression,
      List<Mark> marks,
      int position,
      String token,
      Span place,
      String expected,
      String found)
      implements Explanation {
    @Override
    public String summary() {
      return "%s fails at character %s: expected %s, found %s"
          .formatted(token, position + 1, expected, found);
    }
  }
}
