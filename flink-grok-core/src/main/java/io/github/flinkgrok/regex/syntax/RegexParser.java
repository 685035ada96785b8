package io.github.flinkgrok.regex.syntax;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.regex.text.CaseRule;
import io.github.flinkgrok.regex.text.CharSet;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The grammar that both dialects share. A subclass supplies what its dialect reads differently. */
abstract class RegexParser {
  final Cursor in;
  final Expansion expansion;
  Set<Flag> flags;

  /** Inside {@code \Q...\E}, where every character stands for itself. */
  boolean quoting;

  RegexParser(Source source, Expansion expansion, Set<Flag> flags) {
    this.in = new Cursor(source);
    this.expansion = expansion;
    this.flags = flags;
  }

  /** A dot, an anchor or another atom that the dialect has its own meaning for. */
  abstract @Nullable Node dialectAtom();

  /** What follows an opening parenthesis, unless it is a look-around or a plain or atomic group. */
  abstract Node dialectGroup(int start);

  /** An escape, after its backslash, that is neither a character nor a set. */
  abstract @Nullable Node escapedAtom(int start);

  /** An escape, after its backslash, that is a set of characters. */
  abstract @Nullable CharSet escapedSet(int start);

  /** An escape, after its backslash, that is one character. */
  abstract int escapedCharacter(int start);

  /** A set such as {@code [:alpha:]}, if one starts here. */
  abstract @Nullable CharSet posixSet();

  /** Takes one quantifier and applies it, or gives null if none stands here. */
  abstract @Nullable Node quantify(Node atom, boolean alreadyQuantified);

  /** Skips what has no meaning, such as comments. */
  abstract void skipIgnored(boolean inClass);

  abstract CaseRule caseRule();

  abstract void applyFlag(int letter, boolean on, int at);

  final Node whole() {
    Node node = alternation();
    if (!in.atEnd()) {
      throw in.error(in.position(), "This ) closes no group. Write \\) for the character.");
    }
    return node;
  }

  final Node alternation() {
    List<Node> branches = new ArrayList<>();
    do {
      expansion.grow(1, in.spanFrom(in.position()));
      branches.add(sequence());
    } while (in.take("|"));
    return Node.choice(branches);
  }

  private Node sequence() {
    List<Node> items = new ArrayList<>();
    skipIgnored(false);
    while (!in.atEnd() && (quoting || !(in.sees("|") || in.sees(")")))) {
      items.add(term());
    }
    return Node.sequence(items);
  }

  private Node term() {
    int start = in.position();
    long sizeBefore = expansion.size();
    Node node = atom();
    Span span = in.spanFrom(start);
    expansion.grow(1, span);
    int quantifiers = 0;
    for (skipIgnored(false); !quoting; skipIgnored(false)) {
      Node quantified = quantify(node, quantifiers > 0);
      if (quantified == null) {
        break;
      }
      span = in.spanFrom(start);
      expansion.enter(span);
      quantifiers++;
      expansion.grow((expansion.size() - sizeBefore) * (copies(quantified) - 1) + 1, span);
      node = quantified;
    }
    for (; quantifiers > 0; quantifiers--) {
      expansion.leave();
    }
    return new Node.Located(span, node);
  }

  /** How often a program holds the body of this loop. */
  private static long copies(Node quantified) {
    if (!(quantified instanceof Node.Repeat repeat)) {
      return copies(quantified.children().get(0));
    }
    long rounds = Math.max(1, repeat.max() == Node.UNBOUNDED ? repeat.min() : repeat.max());
    return repeat.max() > 1 && repeat.body().minLength() == 0 ? 2 * rounds : rounds;
  }

  private Node atom() {
    int start = in.position();
    if (quoting) {
      return literal(in.next());
    }
    Node own = dialectAtom();
    if (own != null) {
      return own;
    }
    if (quantify(Node.Sequence.EMPTY, false) != null) {
      throw in.error(start, "There is nothing to repeat. Put \\ before the character itself.");
    }
    int next = in.next();
    return switch (next) {
      case '(' -> group(start);
      case '[' -> new Node.Chars(new ClassParser(this).rest(start));
      case '\\' -> escape(start);
      default -> literal(next);
    };
  }

  private Node literal(int codePoint) {
    return new Node.Chars(caseRule().widen(CharSet.of(codePoint)));
  }

  private Node escape(int start) {
    if (in.atEnd()) {
      throw in.error(start, "The text ends in a backslash. Write \\\\ for the character.");
    }
    if (in.take("A")) {
      return Node.Peek.TEXT_START;
    } else if (in.take("z")) {
      return Node.Peek.TEXT_END;
    } else if (in.take("G")) {
      return Node.Anchor.SEARCH_START;
    } else if (in.take("X")) {
      throw in.unsupported(start, "the grapheme cluster \\X");
    } else if (in.take("K")) {
      throw in.unsupported(start, "\\K, which resets the start of the match");
    } else if (in.take("k<")) {
      return namedReference(in.takeClosed(">", start), start);
    }
    Node atom = escapedAtom(start);
    if (atom != null) {
      return atom;
    }
    CharSet set = escapedSet(start);
    return set != null ? new Node.Chars(set) : literal(escapedCharacter(start));
  }

  final Node namedReference(String name, int start) {
    List<Integer> groups = name.isEmpty() ? List.of() : expansion.closedGroupsNamed(name);
    if (groups.isEmpty()) {
      throw in.error(start, "No group named " + quote(name) + " ends before this back-reference.");
    }
    return new Node.BackReference(groups, caseRule());
  }

  private Node group(int start) {
    if (in.take("?:")) {
      return groupBody(start);
    } else if (in.take("?>")) {
      return new Node.Atomic(groupBody(start));
    } else if (in.sees("?=") || in.sees("?!")) {
      in.next();
      boolean negated = in.next() == '!';
      return new Node.Look(groupBody(start), false, negated);
    } else if (in.sees("?<=") || in.sees("?<!")) {
      in.take("?<");
      boolean negated = in.next() == '!';
      return new Node.Look(LookBehind.checked(groupBody(start), in.spanFrom(start)), true, negated);
    } else if (in.sees("?(")) {
      throw in.unsupported(start, "the conditional group (?(...)...)");
    } else if (in.sees("?~")) {
      throw in.unsupported(start, "the absence operator (?~...)");
    } else if (in.sees("?|")) {
      throw in.unsupported(start, "the branch reset (?|...)");
    } else if (in.sees("?R") || in.sees("?&") || in.sees("?P>")) {
      throw in.unsupported(start, "recursion");
    }
    return dialectGroup(start);
  }

  /** The rest of a group, with its closing parenthesis. Flags set inside end with it. */
  final Node groupBody(int start) {
    Set<Flag> outer = flags;
    Node body = nested(in.spanFrom(start), this::alternation);
    flags = outer;
    if (!in.take(")")) {
      throw in.error(start, "This group is never closed. Write \\( for the character.");
    }
    return body;
  }

  final Node nested(Span span, Supplier<Node> body) {
    expansion.enter(span);
    Node node = body.get();
    expansion.leave();
    return node;
  }

  final Node capture(Tree.GroupName name, Supplier<Node> body) {
    int index = expansion.openGroup(name);
    Node group = new Node.Group(index, body.get());
    expansion.closeGroup(index);
    return group;
  }

  /**
   * Reads the letters of {@code (?i-x)} or {@code (?i-x:...)}.
   *
   * @return the group of the second form; null for the first, whose flags stay in force
   */
  final @Nullable Node flagGroup(int start) {
    Set<Flag> outer = flags;
    flags = EnumSet.noneOf(Flag.class);
    flags.addAll(outer);
    boolean on = true;
    while (!in.take(")")) {
      if (in.atEnd()) {
        throw in.error(start, "This group is never closed.");
      } else if (in.take(":")) {
        Node body = groupBody(start);
        flags = outer;
        return body;
      } else if (on && in.take("-")) {
        on = false;
      } else {
        int at = in.position();
        applyFlag(in.next(), on, at);
      }
    }
    return null;
  }

  final void set(Flag flag, boolean on) {
    if (on) {
      flags.add(flag);
    } else {
      flags.remove(flag);
    }
  }

  /** Skips one blank or one {@code #} comment, if the flags ask for that. */
  final boolean skipBlankOrComment() {
    if (!flags.contains(Flag.COMMENTS) || in.atEnd()) {
      return false;
    }
    if (in.sees("#")) {
      in.takeUntil("\n");
      return true;
    }
    return NamedSets.ASCII_SPACE.contains(in.peek()) && in.next() != Cursor.END;
  }
}
