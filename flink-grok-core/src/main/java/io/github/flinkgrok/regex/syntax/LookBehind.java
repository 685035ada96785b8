package io.github.flinkgrok.regex.syntax;

/**
 * We match a look-behind from right to left; Oniguruma and Java step back and match from left to
 * right. This refuses the bodies in which the direction could change the result.
 */
final class LookBehind {
  private static final int VARIES = -1;

  private LookBehind() {}

  static Node checked(Node body, Span span) {
    if (body.has(Node.BackReference.class) || hasAtomicOfVaryingLength(body)) {
      throw span.error(
          "Not supported: a back-reference, atomic group or possessive repeat in a look-behind.");
    }
    if (body.has(Node.Group.class) && length(body) == VARIES) {
      throw span.error(
          "Not supported: a capturing group in a look-behind, if it is repeated or the length"
              + " varies. Write (?:...) there.");
    }
    return body;
  }

  private static boolean hasAtomicOfVaryingLength(Node node) {
    if (node instanceof Node.Look) {
      return false;
    }
    return (node instanceof Node.Atomic && length(node) == VARIES)
        || node.children().stream().anyMatch(LookBehind::hasAtomicOfVaryingLength);
  }

  private static int length(Node node) {
    if (node instanceof Node.Look) {
      return 0;
    }
    if (node instanceof Node.Repeat repeat
        && (repeat.min() != repeat.max() || repeat.has(Node.Group.class))) {
      return VARIES;
    }
    int shortest = node.minLength();
    for (Node child : node.children()) {
      int length = length(child);
      if (length == VARIES || (node instanceof Node.Choice && length != shortest)) {
        return VARIES;
      }
    }
    return shortest;
  }
}
