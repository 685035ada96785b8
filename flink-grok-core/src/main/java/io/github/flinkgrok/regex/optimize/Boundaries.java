package io.github.flinkgrok.regex.optimize;

import io.github.flinkgrok.regex.syntax.Node;
import io.github.flinkgrok.regex.text.CharSet;
import java.util.ArrayList;
import java.util.List;

/**
 * {@code \b\d+\b} becomes {@code (?<!\w)\d+(?!\w)}: where one side is known to be a word character,
 * only the other needs a look. That is wrong for {@code \d*\b}, which may have consumed nothing.
 */
final class Boundaries {
  private static final int NEIGHBOURS_READ = 8;

  /** What a node has at one of its ends. */
  private enum Edge {
    WORD,
    WORD_OR_EMPTY,
    UNKNOWN
  }

  private Boundaries() {}

  static List<Node> narrow(List<Node> items) {
    List<Node> narrowed = new ArrayList<>(items);
    for (int i = 0; i < items.size(); i++) {
      if (items.get(i) instanceof Node.Boundary boundary) {
        CharSet word = boundary.word();
        if (edge(items.subList(0, i), true, word) == Edge.WORD) {
          narrowed.set(i, new Node.Peek(word, false, !boundary.negated()));
        } else if (edge(items.subList(i + 1, items.size()), false, word) == Edge.WORD) {
          narrowed.set(i, new Node.Peek(word, true, !boundary.negated()));
        }
      }
    }
    return narrowed;
  }

  private static Edge edge(List<Node> items, boolean last, CharSet word) {
    for (int i = 0; i < items.size(); i++) {
      Node item = items.get(last ? items.size() - 1 - i : i);
      Edge edge = i < NEIGHBOURS_READ ? edge(item, last, word) : Edge.UNKNOWN;
      if (edge != Edge.WORD_OR_EMPTY) {
        return edge;
      }
    }
    return Edge.WORD_OR_EMPTY;
  }

  private static Edge edge(Node node, boolean last, CharSet word) {
    if (node instanceof Node.Chars chars) {
      return word.containsAll(chars.set()) ? Edge.WORD : Edge.UNKNOWN;
    } else if (node instanceof Node.BackReference) {
      return Edge.UNKNOWN;
    } else if (node instanceof Node.Look || node instanceof Node.Condition) {
      return Edge.WORD_OR_EMPTY;
    } else if (node instanceof Node.Sequence) {
      return edge(node.children(), last, word);
    }
    boolean optional = node instanceof Node.Repeat repeat && repeat.min() == 0;
    Edge weakest = optional ? Edge.WORD_OR_EMPTY : Edge.WORD;
    for (Node child : node.children()) {
      Edge edge = edge(child, last, word);
      weakest = edge.compareTo(weakest) > 0 ? edge : weakest;
    }
    return weakest;
  }
}
