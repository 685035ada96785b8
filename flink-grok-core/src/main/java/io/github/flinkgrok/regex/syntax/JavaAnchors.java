package io.github.flinkgrok.regex.syntax;

import io.github.flinkgrok.regex.text.CharSet;

/** Java's line anchors, spelt as look-arounds. None of them matches between CR and LF. */
final class JavaAnchors {
  private static final CharSet LINE_FEED = CharSet.of('\n');
  private static final CharSet TERMINATORS = CharSet.anyOf("\n\r\u0085\u2028\u2029");
  private static final Node OUTSIDE_CRLF =
      new Node.Look(
          Node.sequence(new Node.Peek(CharSet.of('\r'), true, false), Node.character('\n')),
          false,
          true);

  private JavaAnchors() {}

  static CharSet terminators(boolean unixLines) {
    return unixLines ? LINE_FEED : TERMINATORS;
  }

  /** The multiline {@code ^}, which never matches at the end of the text. */
  static Node lineStart(boolean unixLines) {
    return Node.sequence(
        new Node.Peek(terminators(unixLines).negate(), true, true),
        new Node.Peek(CharSet.ANY, false, false),
        unixLines ? Node.Sequence.EMPTY : OUTSIDE_CRLF);
  }

  /** The multiline {@code $}. */
  static Node lineEnd(boolean unixLines) {
    return Node.sequence(
        new Node.Peek(terminators(unixLines).negate(), false, true),
        unixLines ? Node.Sequence.EMPTY : OUTSIDE_CRLF);
  }

  /** The plain {@code $}: at the end, or before a last line terminator. */
  static Node lastLineEnd(boolean unixLines) {
    Node terminator = new Node.Chars(terminators(unixLines));
    if (!unixLines) {
      Node crlf = Node.sequence(Node.character('\r'), Node.character('\n'));
      terminator = Node.sequence(OUTSIDE_CRLF, Node.choice(crlf, terminator));
    }
    return Node.choice(
        Node.Peek.TEXT_END,
        new Node.Look(Node.sequence(terminator, Node.Peek.TEXT_END), false, false));
  }
}
