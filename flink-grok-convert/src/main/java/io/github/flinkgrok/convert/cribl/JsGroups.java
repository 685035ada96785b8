package io.github.flinkgrok.convert.cribl;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.regex.syntax.Node;
import io.github.flinkgrok.regex.syntax.Tree;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the two uses of groups that mean something else in JavaScript, and have no rewrite. */
final class JsGroups {
  private final Tree tree;
  private final List<Integer> seen = new ArrayList<>();

  /** The groups in optional parts that have ended. */
  private final Set<Integer> optional = new HashSet<>();

  private JsGroups(Tree tree) {
    this.tree = tree;
  }

  static void refuseDifferences(Tree tree) {
    new JsGroups(tree).visit(tree.root(), false, false);
  }

  private void visit(Node node, boolean inLoop, boolean skippableInLoop) {
    if (node instanceof Node.Group group) {
      String name = tree.groups().get(group.index() - 1).name();
      if (skippableInLoop && !name.isEmpty()) {
        throw new SpecException(
            ("JavaScript forgets the group %s in each round of its loop, and we keep it. Take the"
                    + " loop away and set the g flag.")
                .formatted(quote(name)));
      }
      seen.add(group.index());
    } else if (node instanceof Node.BackReference reference
        && reference.groups().stream().anyMatch(optional::contains)) {
      throw new SpecException(
          "A back-reference to a group that took no part matches in JavaScript, and fails here."
              + " Make the group's content optional instead, as in (\"?) for (\")?.");
    }
    boolean skips =
        node instanceof Node.Choice || (node instanceof Node.Repeat loop && loop.min() == 0);
    boolean loops = node instanceof Node.Repeat loop && loop.max() > 1;
    for (Node child : node.children()) {
      int before = seen.size();
      visit(child, inLoop || loops, skippableInLoop || (inLoop && skips));
      if (skips) {
        optional.addAll(seen.subList(before, seen.size()));
      }
    }
  }
}
