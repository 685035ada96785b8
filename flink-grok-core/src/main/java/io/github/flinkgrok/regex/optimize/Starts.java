package io.github.flinkgrok.regex.optimize;

import io.github.flinkgrok.regex.syntax.Node;
import io.github.flinkgrok.regex.text.ByteSet;
import io.github.flinkgrok.regex.text.Scan;
import org.apache.flink.annotation.Internal;

/** Finds the positions at which a match could start, from the byte there and the one before. */
@Internal
public final class Starts {
  public static final int NONE = -1;

  /** Rules out no position. */
  public static final Starts EVERYWHERE = new Starts(ByteSet.BOUNDARY, ByteSet.ALL, ByteSet.NONE);

  private static final int SEVERAL = -1;

  private final boolean[] first;
  private final boolean[] previous;
  private final boolean[] leadingRun;
  private final boolean matchesAtEnd;
  private final boolean anchored;
  private final int onlyFirst;
  private final int onlyPrevious;

  private Starts(ByteSet first, ByteSet previous, ByteSet leadingRun) {
    this.first = first.table();
    this.previous = previous.table();
    this.leadingRun = leadingRun.table();
    this.matchesAtEnd = first.edge();
    this.anchored = previous.members().length == 0;
    this.onlyFirst = only(first);
    this.onlyPrevious = only(previous);
  }

  private static int only(ByteSet set) {
    int[] members = set.members();
    return members.length == 1 ? members[0] : SEVERAL;
  }

  public static Starts of(Node root, ByteSet firstBytes) {
    boolean positionAloneCounts = !root.has(Node.BackReference.class);
    return new Starts(
        firstBytes, previousBytes(root), positionAloneCounts ? leadingRun(root) : ByteSet.NONE);
  }

  /** The bytes that can stand before a match that is not at the start of the text. */
  private static ByteSet previousBytes(Node node) {
    if (node == Node.Anchor.LINE_START) {
      return ByteSet.range('\n', '\n');
    } else if (node instanceof Node.Peek peek && peek.behind()) {
      return ByteSet.ALL.minus((peek.negated() ? peek.set() : peek.set().negate()).certainBytes());
    } else if (node instanceof Node.Choice) {
      return node.children().stream()
          .map(Starts::previousBytes)
          .reduce(ByteSet.NONE, ByteSet::union);
    } else if (node instanceof Node.Look || (node instanceof Node.Repeat loop && loop.min() == 0)) {
      return ByteSet.ALL;
    }
    ByteSet bytes = ByteSet.ALL;
    for (Node child : node.children()) {
      bytes = bytes.intersect(previousBytes(child));
      if (!(child instanceof Node.Condition || child instanceof Node.Look)) {
        break;
      }
    }
    return bytes;
  }

  /**
   * If {@code \S+x} fails at one position, it fails in the rest of that run too: a later start has
   * only fewer ways to end it. That is wrong for a bounded run, and inside an atomic group.
   */
  private static ByteSet leadingRun(Node node) {
    if (node instanceof Node.Repeat repeat) {
      return repeat.max() == Node.UNBOUNDED && repeat.body() instanceof Node.Chars chars
          ? chars.set().certainBytes()
          : ByteSet.NONE;
    }
    boolean transparent = node instanceof Node.Sequence || node instanceof Node.Group;
    return transparent && !node.children().isEmpty()
        ? leadingRun(node.children().get(0))
        : ByteSet.NONE;
  }

  /** The first position from {@code from} on where a match could start, or {@link #NONE}. */
  public int atOrAfter(byte[] text, int start, int from, int end) {
    if (from > start) {
      return scan(text, from, end);
    } else if (from == end) {
      return matchesAtEnd ? from : NONE;
    }
    return first[text[from] & 0xFF] ? from : scan(text, from + 1, end);
  }

  /** The next position worth trying once a match has failed at {@code failed}, or {@link #NONE}. */
  public int afterFailure(byte[] text, int failed, int end) {
    int at = failed;
    while (at < end && leadingRun[text[at] & 0xFF]) {
      at++;
    }
    return at < end ? scan(text, at + 1, end) : NONE;
  }

  private int scan(byte[] text, int from, int end) {
    if (anchored) {
      return NONE;
    }
    for (int at = from; at < end; at++) {
      if (onlyPrevious != SEVERAL) {
        at = Math.min(Scan.until(text, at - 1, end, onlyPrevious) + 1, end);
      } else if (onlyFirst != SEVERAL) {
        at = Scan.until(text, at, end, onlyFirst);
      }
      if (at < end && first[text[at] & 0xFF] && previous[text[at - 1] & 0xFF]) {
        return at;
      }
    }
    return matchesAtEnd && previous[text[end - 1] & 0xFF] ? end : NONE;
  }
}
