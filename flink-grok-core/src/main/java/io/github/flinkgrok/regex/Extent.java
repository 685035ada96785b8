package io.github.flinkgrok.regex;

import io.github.flinkgrok.regex.syntax.Node;

/** How much of the text a match must cover. */
public enum Extent {
  ANYWHERE,
  /** From the start of the text. */
  PREFIX,
  WHOLE;

  Node anchor(Node node) {
    return switch (this) {
      case ANYWHERE -> node;
      case PREFIX -> Node.sequence(Node.Peek.TEXT_START, node);
      case WHOLE -> Node.sequence(Node.Peek.TEXT_START, node, Node.Peek.TEXT_END);
    };
  }
}
