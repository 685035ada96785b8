package io.github.flinkgrok.regex.syntax;

import io.github.flinkgrok.regex.text.CaseRule;
import io.github.flinkgrok.regex.text.CharSet;
import java.util.List;
import org.apache.flink.annotation.Internal;

/** A regex as an immutable tree. */
@Internal
public sealed interface Node {
  int UNBOUNDED = Integer.MAX_VALUE;

  /** One character. */
  record Chars(CharSet set) implements Node {}

  record Sequence(List<Node> items) implements Node {
    public static final Node EMPTY = new Sequence(List.of());
  }

  /** The first branch that lets the whole regex match. */
  record Choice(List<Node> branches) implements Node {}

  /** A loop. A round that matches the empty text is its last. */
  record Repeat(Node body, int min, int max, boolean lazy) implements Node {}

  /** A capturing group, numbered from 1. */
  record Group(int index, Node body) implements Node {}

  /** Keeps the first way in which its body matches. */
  record Atomic(Node body) implements Node {}

  record Look(Node body, boolean behind, boolean negated) implements Node {}

  /** The text of the first of these groups that took part. */
  record BackReference(List<Integer> groups, CaseRule caseRule) implements Node {}

  /** Says where its body was written. It has no effect on matching. */
  record Located(Span span, Node body) implements Node {}

  /** A test of the position that consumes nothing. */
  sealed interface Condition extends Node {}

  /** A look-around at a single character. */
  record Peek(CharSet set, boolean behind, boolean negated) implements Condition {
    public static final Peek TEXT_START = new Peek(CharSet.ANY, true, true);
    public static final Peek TEXT_END = new Peek(CharSet.ANY, false, true);
  }

  /** Between a character of {@code word} and anything else. */
  record Boundary(CharSet word, boolean negated) implements Condition {}

  enum Anchor implements Condition {
    /** At the start, or after a line feed that is not the last character. */
    LINE_START,
    /** Where the search began. */
    SEARCH_START
  }

  static Node sequence(List<Node> items) {
    return items.size() == 1 ? items.get(0) : new Sequence(List.copyOf(items));
  }

  static Node sequence(Node... items) {
    return sequence(List.of(items));
  }

  static Node choice(List<Node> branches) {
    return branches.size() == 1 ? branches.get(0) : new Choice(List.copyOf(branches));
  }

  static Node choice(Node... branches) {
    return choice(List.of(branches));
  }

  static Node character(int codePoint) {
    return new Chars(CharSet.of(codePoint));
  }

  default List<Node> children() {
    if (this instanceof Sequence sequence) {
      return sequence.items();
    } else if (this instanceof Choice choice) {
      return choice.branches();
    } else if (this instanceof Repeat repeat) {
      return List.of(repeat.body());
    } else if (this instanceof Group group) {
      return List.of(group.body());
    } else if (this instanceof Atomic atomic) {
      return List.of(atomic.body());
    } else if (this instanceof Look look) {
      return List.of(look.body());
    } else if (this instanceof Located located) {
      return List.of(located.body());
    }
    return List.of();
  }

  /** Whether this node or one below it is of the given kind. */
  default boolean has(Class<? extends Node> kind) {
    if (kind.isInstance(this)) {
      return true;
    }
    for (Node child : children()) {
      if (child.has(kind)) {
        return true;
      }
    }
    return false;
  }

  /** The fewest characters that a match consumes. */
  default int minLength() {
    if (this instanceof Chars) {
      return 1;
    } else if (this instanceof Look) {
      return 0;
    } else if (this instanceof Repeat repeat) {
      return repeat.min() == 0 ? 0 : repeat.min() * repeat.body().minLength();
    }
    int length = this instanceof Choice ? UNBOUNDED : 0;
    for (Node child : children()) {
      length =
          this instanceof Choice ? Math.min(length, child.minLength()) : length + child.minLength();
    }
    return length;
  }
}
