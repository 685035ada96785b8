package io.github.flinkgrok.regex.program;

import io.github.flinkgrok.regex.syntax.Node;
import io.github.flinkgrok.regex.text.CharSet;
import org.apache.flink.annotation.Internal;

/**
 * Decides the tests that consume nothing, at position {@code at} of the text {@code [start, end)}.
 */
@Internal
public final class Conditions {
  private Conditions() {}

  public static boolean holds(
      Node.Condition condition, byte[] text, int at, int start, int end, int searchStart) {
    if (condition instanceof Node.Peek peek) {
      int stepped =
          peek.behind()
              ? peek.set().stepBack(text, at, start)
              : peek.set().stepForward(text, at, end);
      return (stepped >= 0) != peek.negated();
    } else if (condition instanceof Node.Boundary boundary) {
      return isBoundary(boundary.word(), text, at, start, end) != boundary.negated();
    }
    return condition == Node.Anchor.LINE_START
        ? isLineStart(text, at, start, end)
        : at == searchStart;
  }

  public static boolean isLineStart(byte[] text, int at, int start, int end) {
    return at == start || (at < end && text[at - 1] == '\n');
  }

  public static boolean isBoundary(CharSet word, byte[] text, int at, int start, int end) {
    int before = at > start ? text[at - 1] : ' ';
    int after = at < end ? text[at] : ' ';
    if ((before | after) >= 0) {
      return word.contains(before) != word.contains(after);
    }
    return (word.stepBack(text, at, start) >= 0) != (word.stepForward(text, at, end) >= 0);
  }

  /**
   * Reads a back-reference at {@code at}.
   *
   * @return the position after it, or the complement of the position where it failed
   */
  public static int recall(
      Node.BackReference reference, int[] slots, byte[] text, int at, int end) {
    int failure = ~at;
    for (int i = 0; i < reference.groups().size(); i++) {
      int slot = 2 * reference.groups().get(i);
      if (slots[slot + 1] >= 0) {
        int result = reference.caseRule().repeat(text, slots[slot], slots[slot + 1], at, end);
        if (result >= 0) {
          return result;
        }
        failure = Math.min(failure, result);
      }
    }
    return failure;
  }
}
