package io.github.flinkgrok.grok;

import io.github.flinkgrok.regex.syntax.Node;
import io.github.flinkgrok.regex.syntax.Tree;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds an expression's fields. A name that is used again is numbered, but the branches of an
 * alternation each count from the same number, as only one of them matches.
 */
final class Captures {
  private record Use(String name, int number) {}

  private record Setters(Set<TokenType> types, List<Integer> groups) {}

  /** How often each name has been used on the way to a node: here, or else before this branch. */
  private record Counts(Map<String, Integer> own, @Nullable Counts outer) {
    int of(String name) {
      Integer count = own.get(name);
      return count != null ? count : outer != null ? outer.of(name) : 0;
    }
  }

  private final Tree tree;
  private final Map<Use, Setters> fields = new LinkedHashMap<>();

  private Captures(Tree tree) {
    this.tree = tree;
  }

  /** In order of appearance. */
  static List<Capture> of(Tree tree) {
    Captures captures = new Captures(tree);
    captures.visit(tree.root(), new Counts(new HashMap<>(), null));
    List<Capture> all = new ArrayList<>();
    captures.fields.forEach(
        (use, setters) ->
            all.add(new Capture(use.name(), use.number(), setters.types(), setters.groups())));
    return List.copyOf(all);
  }

  private void visit(Node node, Counts counts) {
    if (node instanceof Node.Choice) {
      Map<String, Integer> highest = new HashMap<>();
      for (Node branch : node.children()) {
        Counts inBranch = new Counts(new HashMap<>(), counts);
        visit(branch, inBranch);
        inBranch.own().forEach((name, count) -> highest.merge(name, count, Math::max));
      }
      counts.own().putAll(highest);
      return;
    }
    if (node instanceof Node.Group group) {
      add(group.index(), counts);
    }
    for (Node child : node.children()) {
      visit(child, counts);
    }
  }

  private void add(int group, Counts counts) {
    Tree.GroupName written = tree.groups().get(group - 1);
    if (written.name().isEmpty()) {
      return;
    }
    String name = Capture.dotted(written.name());
    Use use = new Use(name, counts.of(name));
    counts.own().put(name, use.number() + 1);
    Setters setters =
        fields.computeIfAbsent(
            use, key -> new Setters(EnumSet.noneOf(TokenType.class), new ArrayList<>()));
    setters.groups().add(group);
    TokenType type = TokenType.named(written.type(), written.span());
    if (type != null) {
      setters.types().add(type);
    }
  }
}
