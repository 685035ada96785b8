package io.github.flinkgrok.regex.syntax;

import org.jspecify.annotations.Nullable;

/**
 * The bounds of a loop, as written.
 *
 * @param braces written with braces
 * @param exact written with a single number
 */
record Quantifier(int min, int max, boolean braces, boolean exact) {
  /** Takes a quantifier without its {@code ?} or {@code +} suffix, if one stands here. */
  static @Nullable Quantifier take(Cursor in, boolean minOptional) {
    if (in.take("*")) {
      return new Quantifier(0, Node.UNBOUNDED, false, false);
    } else if (in.take("+")) {
      return new Quantifier(1, Node.UNBOUNDED, false, false);
    } else if (in.take("?")) {
      return new Quantifier(0, 1, false, false);
    }
    int start = in.position();
    if (!in.take("{")) {
      return null;
    }
    int min = in.takeNumber(10, Integer.MAX_VALUE);
    boolean exact = !in.take(",");
    int max = exact ? min : in.takeNumber(10, Integer.MAX_VALUE);
    if (!in.take("}") || (min < 0 && (max < 0 || !minOptional))) {
      in.moveTo(start);
      return null;
    }
    if (max >= 0 && max < min) {
      throw in.error(start, "The lower bound of this repeat is above its upper bound.");
    }
    return new Quantifier(Math.max(min, 0), max < 0 ? Node.UNBOUNDED : max, true, exact);
  }

  Node repeat(Node body, boolean lazy) {
    return new Node.Repeat(body, min, max, lazy);
  }
}
