package io.github.flinkgrok.regex.optimize;

import io.github.flinkgrok.regex.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code Jun|May|Jul} becomes {@code Ju[nl]|May}. A prefix is shared only if it matches in one way:
 * {@code a?ab|a?c} tries both lengths of {@code a?} for its first branch before its second.
 */
final class SharedPrefixes {
  /** Divided among nested choices, which keeps the tree shallow enough to recurse over. */
  private static final int MAX_LEVELS = 32;

  private static final int MAX_BRANCHES_PASSED = 64;

  /** A branch, cut after its first step. A branch that cannot be cut has an empty head. */
  private record Branch(Node whole, List<Node> head, List<Node> tail) {}

  private SharedPrefixes() {}

  static Node choice(List<Node> branches, int choiceDepth) {
    return share(branches, MAX_LEVELS / choiceDepth);
  }

  private static Node share(List<Node> branches, int levels) {
    List<List<Branch>> families = new ArrayList<>();
    for (Node outer : branches) {
      for (Node whole : outer instanceof Node.Choice ? outer.children() : List.of(outer)) {
        Branch branch = cut(whole, Simplifier.flatten(List.of(whole)));
        List<Branch> family = levels > 0 ? familyOf(branch, families) : null;
        if (family == null) {
          family = new ArrayList<>();
          families.add(family);
        }
        family.add(branch);
      }
    }
    List<Node> shared = new ArrayList<>();
    for (List<Branch> family : families) {
      add(shared, family.size() == 1 ? family.get(0).whole() : join(family, levels));
    }
    return Node.choice(shared);
  }

  private static Node join(List<Branch> family, int levels) {
    List<Node> items = new ArrayList<>(family.get(0).head());
    items.add(
        share(family.stream().map(branch -> Node.sequence(branch.tail())).toList(), levels - 1));
    return Node.sequence(Simplifier.flatten(items));
  }

  /** {@code a|b} is {@code [ab]}. */
  private static void add(List<Node> branches, Node branch) {
    int last = branches.size() - 1;
    if (last >= 0
        && branches.get(last) instanceof Node.Chars one
        && branch instanceof Node.Chars other) {
      branches.set(last, new Node.Chars(one.set().union(other.set())));
    } else {
      branches.add(branch);
    }
  }

  /** A branch may move ahead of those that cannot match where it does. */
  private static @Nullable List<Branch> familyOf(Branch branch, List<List<Branch>> families) {
    int oldest = Math.max(0, families.size() - MAX_BRANCHES_PASSED);
    for (int i = families.size() - 1; i >= oldest && !branch.head().isEmpty(); i--) {
      List<Node> head = families.get(i).get(0).head();
      if (head.equals(branch.head())) {
        return families.get(i);
      }
      if (head.isEmpty() || !areDisjointChars(head.get(0), branch.head().get(0))) {
        break;
      }
    }
    return null;
  }

  private static Branch cut(Node whole, List<Node> items) {
    int length = 0;
    if (!items.isEmpty() && items.get(0) instanceof Node.Repeat repeat) {
      if (repeat.min() == repeat.max() && repeat.body().minLength() > 0) {
        // x{3} starts with x.
        Node rest = Simplifier.repeat(repeat.body(), repeat.min() - 1, repeat.max() - 1, false);
        List<Node> peeled = Simplifier.flatten(List.of(repeat.body(), rest));
        peeled.addAll(items.subList(1, items.size()));
        return cut(whole, peeled);
      }
      // Together, \d+ and a colon match in one way.
      length = items.size() > 1 && areDisjointChars(repeat.body(), items.get(1)) ? 2 : 0;
    } else if (!items.isEmpty() && Simplifier.matchesOneWay(items.get(0))) {
      length = 1;
    }
    return new Branch(whole, items.subList(0, length), items.subList(length, items.size()));
  }

  private static boolean areDisjointChars(Node one, Node other) {
    return one instanceof Node.Chars first
        && other instanceof Node.Chars second
        && !first.set().overlaps(second.set());
  }
}
