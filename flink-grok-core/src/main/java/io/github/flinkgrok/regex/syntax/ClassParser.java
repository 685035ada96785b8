package io.github.flinkgrok.regex.syntax;

import io.github.flinkgrok.regex.text.CharSet;
import java.util.ArrayList;
import java.util.List;

/** Reads a class in square brackets: ranges, escapes, nested classes and {@code &&}. */
final class ClassParser {
  private final RegexParser dialect;
  private final Cursor in;

  ClassParser(RegexParser dialect) {
    this.dialect = dialect;
    this.in = dialect.in;
  }

  /** The class whose opening bracket, at {@code start}, has been taken. */
  CharSet rest(int start) {
    dialect.expansion.enter(in.spanFrom(start));
    boolean negated = in.take("^");
    CharSet set = operand(start, true);
    while (in.take("&&")) {
      set = set.intersect(operand(start, false));
    }
    in.take("]");
    dialect.expansion.leave();
    return negated ? set.negate() : set;
  }

  private CharSet operand(int start, boolean first) {
    List<CharSet> members = new ArrayList<>();
    while (true) {
      dialect.skipIgnored(true);
      if (in.atEnd()) {
        throw in.error(start, "This class is never closed. Write \\[ for the character.");
      }
      // A bracket that would close an empty class is a member.
      boolean closes = in.sees("]") && !(first && members.isEmpty());
      if (!dialect.quoting && (closes || in.sees("&&"))) {
        break;
      }
      members.add(member());
    }
    if (members.isEmpty()) {
      throw in.error(in.position(), "One side of && is empty. Write \\& for the character.");
    }
    return CharSet.union(members);
  }

  private CharSet member() {
    int start = in.position();
    if (!dialect.quoting) {
      CharSet posix = dialect.posixSet();
      if (posix != null) {
        return posix;
      }
      if (in.take("[")) {
        return rest(start);
      }
      CharSet escaped = in.take("\\") ? dialect.escapedSet(start) : null;
      if (escaped != null) {
        return escaped;
      }
      in.moveTo(start);
    }
    int first = character();
    int last = takeRangeDash() ? character() : first;
    if (last < first) {
      throw in.error(start, "This range runs backwards. Write \\- for a hyphen.");
    }
    return dialect.caseRule().widen(CharSet.range(first, last));
  }

  private boolean takeRangeDash() {
    dialect.skipIgnored(true);
    boolean isMember = in.sees("-]") || in.sees("-[") || in.sees("-&&");
    if (dialect.quoting || isMember || !in.take("-")) {
      return false;
    }
    dialect.skipIgnored(true);
    return true;
  }

  private int character() {
    int start = in.position();
    if (dialect.quoting || !in.take("\\")) {
      return in.next();
    }
    if (dialect.escapedSet(start) != null) {
      throw in.error(start, "A range cannot end in a set of characters. Write \\- for a hyphen.");
    }
    return dialect.escapedCharacter(start);
  }
}
