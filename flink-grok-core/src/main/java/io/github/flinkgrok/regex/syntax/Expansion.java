package io.github.flinkgrok.regex.syntax;

import io.github.flinkgrok.regex.syntax.Tree.GroupName;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** What an expression and all its definitions share while they are parsed: groups and limits. */
final class Expansion {
  static final int MAX_NESTING = 100;
  static final int MAX_SIZE = 200_000;

  private final List<GroupName> groups = new ArrayList<>();
  private final BitSet closed = new BitSet();
  private int nesting;
  private long size;

  void enter(Span span) {
    if (++nesting > MAX_NESTING) {
      throw span.error(
          "The expression nests groups, repeats and patterns more than " + MAX_NESTING + " deep.");
    }
  }

  void leave() {
    nesting--;
  }

  long size() {
    return size;
  }

  void grow(long amount, Span span) {
    size += amount;
    if (size > MAX_SIZE) {
      throw span.error(
          "The expression is too large: with its patterns and counted repeats written out, it has"
              + " more than "
              + MAX_SIZE
              + " parts.");
    }
  }

  int openGroup(GroupName name) {
    groups.add(name);
    return groups.size();
  }

  void closeGroup(int index) {
    closed.set(index);
  }

  boolean isClosed(int index) {
    return closed.get(index);
  }

  int groupCount() {
    return groups.size();
  }

  /** The finished groups of this name, the latest first. */
  List<Integer> closedGroupsNamed(String name) {
    List<Integer> found = new ArrayList<>();
    for (int index = groups.size(); index >= 1; index--) {
      if (closed.get(index) && groups.get(index - 1).name().equals(name)) {
        found.add(index);
      }
    }
    return List.copyOf(found);
  }

  Tree tree(Node root) {
    return new Tree(root, List.copyOf(groups));
  }
}
