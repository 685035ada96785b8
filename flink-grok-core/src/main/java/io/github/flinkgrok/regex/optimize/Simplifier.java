package io.github.flinkgrok.regex.optimize;

import io.github.flinkgrok.regex.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.annotation.Internal;

/** Rewrites a tree, from the leaves up, into one that tries the same ways with fewer steps. */
@Internal
public final class Simplifier {
  private Simplifier() {}

  public static Node simplify(Node root) {
    return simplify(root, 1);
  }

  private static Node simplify(Node node, int choiceDepth) {
    List<Node> children = new ArrayList<>();
    for (Node child : node.children()) {
      children.add(simplify(child, choiceDepth + (node instanceof Node.Choice ? 1 : 0)));
    }
    if (node instanceof Node.Sequence) {
      return Node.sequence(Boundaries.narrow(flatten(children)));
    } else if (node instanceof Node.Choice) {
      return SharedPrefixes.choice(children, choiceDepth);
    } else if (node instanceof Node.Repeat repeat) {
      return repeat(children.get(0), repeat.min(), repeat.max(), repeat.lazy());
    } else if (node instanceof Node.Group group) {
      return new Node.Group(group.index(), children.get(0));
    } else if (node instanceof Node.Atomic) {
      // (?>\d\d) is \d\d.
      return matchesOneWay(children.get(0)) ? children.get(0) : new Node.Atomic(children.get(0));
    } else if (node instanceof Node.Look look) {
      return children.get(0) instanceof Node.Chars chars
          ? new Node.Peek(chars.set(), look.behind(), look.negated())
          : new Node.Look(children.get(0), look.behind(), look.negated());
    }
    return node instanceof Node.Located ? children.get(0) : node;
  }

  /** The items, with those of any sequence among them in its place. */
  static List<Node> flatten(List<Node> items) {
    List<Node> flat = new ArrayList<>();
    for (Node item : items) {
      flat.addAll(item instanceof Node.Sequence ? item.children() : List.of(item));
    }
    return flat;
  }

  /**
   * {@code x{1}} is {@code x}, and {@code (?:\d+)*} is {@code \d*}: both offer the longest text
   * first. That is wrong if either loop is lazy, or for {@code (?:\d{2,})*}, which skips one digit.
   */
  static Node repeat(Node body, int min, int max, boolean lazy) {
    if (max == 0) {
      return Node.Sequence.EMPTY;
    } else if (min == 1 && max == 1) {
      return body;
    } else if (body instanceof Node.Repeat inner
        && inner.body() instanceof Node.Chars
        && inner.min() <= 1
        && inner.max() == Node.UNBOUNDED
        && !inner.lazy()
        && !lazy) {
      return new Node.Repeat(inner.body(), min * inner.min(), Node.UNBOUNDED, false);
    }
    return new Node.Repeat(body, min, max, lazy);
  }

  /** Whether a failure after this node has nothing to go back to inside it. */
  static boolean matchesOneWay(Node node) {
    if (node instanceof Node.Atomic || node instanceof Node.Look) {
      return true;
    }
    if (node instanceof Node.Choice
        || (node instanceof Node.Repeat repeat && repeat.min() != repeat.max())) {
      return false;
    }
    for (Node child : node.children()) {
      if (!matchesOneWay(child)) {
        return false;
      }
    }
    return true;
  }
}
