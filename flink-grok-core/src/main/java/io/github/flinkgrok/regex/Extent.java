package io.github.flinkgrok.regex;

import io.github.flinkgrok.regex.syntax.Node;
import org.apache.flink.annotation.Internal;

/** How much of the text a match must cover. */
@Internal
public enum Extent {
  ANYWHERE,
  /** From the start of the text. */
  PREFIX,
  WHOLE;

  Node anchor(Node node, Node textStart, Node textEnd) {
    return switch (this) {
      case ANYWHERE -> node;
      case PREFIX -> Node.sequence(textStart, node);
      case WHOLE -> Node.sequence(textStart, node, textEnd);
    };
  }
}
