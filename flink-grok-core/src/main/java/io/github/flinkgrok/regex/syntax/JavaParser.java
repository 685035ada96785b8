package io.github.flinkgrok.regex.syntax;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.regex.text.CaseRule;
import io.github.flinkgrok.regex.text.CharSet;
import io.github.flinkgrok.regex.text.Unicode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** The dialect of Java 17's {@code java.util.regex}, plus Python's names for groups. */
@Internal
public final class JavaParser extends RegexParser {
  private static final CharSet HORIZONTAL_SPACE =
      CharSet.anyOf(" \t\u00A0\u1680\u180E\u202F\u205F\u3000").union(CharSet.range(0x2000, 0x200A));

  private JavaParser(Source source, Expansion expansion, Set<Flag> flags) {
    super(source, expansion, flags);
  }

  /** With {@code multiline}, the text is read as if it began with {@code (?m)}. */
  public static Tree parse(String text, boolean multiline) {
    Expansion expansion = new Expansion();
    Set<Flag> flags = multiline ? Set.of(Flag.MULTILINE) : Set.of();
    return expansion.tree(new JavaParser(Source.expression(text), expansion, flags).whole());
  }

  @Override
  @Nullable Node dialectAtom() {
    boolean unixLines = flags.contains(Flag.UNIX_LINES);
    boolean multiline = flags.contains(Flag.MULTILINE);
    if (in.take(".")) {
      return new Node.Chars(
          flags.contains(Flag.DOT_ALL) ? CharSet.ANY : JavaAnchors.terminators(unixLines).negate());
    } else if (in.take("^")) {
      return multiline ? JavaAnchors.lineStart(unixLines) : Node.Peek.TEXT_START;
    } else if (in.take("$")) {
      return multiline ? JavaAnchors.lineEnd(unixLines) : JavaAnchors.lastLineEnd(unixLines);
    }
    return null;
  }

  @Override
  Node dialectGroup(int start) {
    if (!in.take("?")) {
      return capture(new Tree.GroupName("", "", in.spanFrom(start)), () -> groupBody(start));
    } else if (in.take("P=")) {
      return namedReference(in.takeClosed(")", start), start);
    } else if (in.take("<") || in.take("P<")) {
      String name = in.takeClosed(">", start);
      if (name.isEmpty()
          || NamedSets.ASCII_DIGIT.contains(name.charAt(0))
          || !name.codePoints().allMatch(NamedSets.known("word", false)::contains)) {
        throw in.error(
            start, "A group's name holds ASCII letters, digits and _, and starts with no digit.");
      }
      return capture(new Tree.GroupName(name, "", in.spanFrom(start)), () -> groupBody(start));
    }
    Node group = flagGroup(start);
    if (group == null && Quantifier.take(in, false) != null) {
      throw in.error(start, "Flags cannot be repeated.");
    }
    return group != null ? group : Node.Sequence.EMPTY;
  }

  @Override
  void applyFlag(int letter, boolean on, int at) {
    switch (letter) {
      case 'i' -> set(Flag.IGNORE_CASE, on);
      case 'd' -> set(Flag.UNIX_LINES, on);
      case 'm' -> set(Flag.MULTILINE, on);
      case 's' -> set(Flag.DOT_ALL, on);
      case 'u' -> set(Flag.UNICODE_CASE, on);
      case 'x' -> set(Flag.COMMENTS, on);
      case 'U' -> {
        set(Flag.UNICODE_CLASSES, on);
        set(Flag.UNICODE_CASE, on);
      }
      default ->
          throw in.error(at, "Unknown kind of group, or unknown flag. The flags are idmsuxU.");
    }
  }

  @Override
  @Nullable Node quantify(Node atom, boolean alreadyQuantified) {
    int start = in.position();
    Quantifier quantifier = Quantifier.take(in, false);
    if (quantifier == null) {
      if (in.sees("{")) {
        throw in.error(
            start,
            "This { starts no repeat such as {2,5}. Write \\{ for the character."
                + " Tokens such as %{IP} belong in a grok pattern, not in a regex.");
      }
      return null;
    }
    if (alreadyQuantified) {
      throw in.error(start, "A repeat cannot be repeated directly. Put it in (?:...).");
    }
    skipIgnored(false);
    if (!quoting && in.take("+")) {
      // Java does not go back into an earlier round to reach the minimum.
      Node round = quantifier.min() > 1 ? new Node.Atomic(atom) : atom;
      return new Node.Atomic(quantifier.repeat(round, false));
    }
    return quantifier.repeat(atom, !quoting && in.take("?"));
  }

  @Override
  @Nullable Node escapedAtom(int start) {
    if (in.sees("b{g}")) {
      throw in.unsupported(start, "the grapheme boundary \\b{g}");
    } else if (in.sees("b") || in.sees("B")) {
      CharSet word =
          flags.contains(Flag.UNICODE_CLASSES)
              ? NamedSets.known("word", true)
              : Unicode.of("L", "Nd", "Mn").union(CharSet.of('_'));
      return new Node.Boundary(word, in.next() == 'B');
    } else if (in.take("Z")) {
      return JavaAnchors.lastLineEnd(flags.contains(Flag.UNIX_LINES));
    } else if (in.take("R")) {
      Node crlf = Node.sequence(Node.character('\r'), Node.character('\n'));
      return Node.choice(crlf, new Node.Chars(NamedSets.LINE_BREAKS));
    }
    return in.peek() >= '1' && in.peek() <= '9' ? numberedReference(start) : null;
  }

  /** Digits belong to the number for as long as a group of that number has begun. */
  private Node numberedReference(int start) {
    int group = in.takeNumber(10, 1);
    while (in.peek() >= '0'
        && in.peek() <= '9'
        && group * 10 + in.peek() - '0' <= expansion.groupCount()) {
      group = group * 10 + in.takeNumber(10, 1);
    }
    if (!expansion.isClosed(group)) {
      throw in.error(start, "Group " + group + " does not end before this back-reference.");
    }
    return new Node.BackReference(List.of(group), caseRule());
  }

  @Override
  @Nullable CharSet escapedSet(int start) {
    int letter = in.peek();
    String name = NamedSets.nameOfEscape(letter);
    CharSet set;
    if (name != null) {
      in.next();
      set = NamedSets.known(name, flags.contains(Flag.UNICODE_CLASSES));
    } else if (in.take("h") || in.take("H")) {
      set = HORIZONTAL_SPACE;
    } else if (in.take("v") || in.take("V")) {
      set = NamedSets.LINE_BREAKS;
    } else if (in.take("p") || in.take("P")) {
      String property = in.take("{") ? in.takeClosed("}", start) : Character.toString(in.next());
      set =
          property(property)
              .orElseThrow(
                  () -> in.unsupported(start, "the character property " + quote(property)));
    } else {
      return null;
    }
    return letter < 'a' ? set.negate() : set;
  }

  private Optional<CharSet> property(String name) {
    String bare = Unicode.key(name.replaceFirst("^(Is|(sc|script|gc|general_category)=)", ""));
    boolean unicode = name.startsWith("Is") || flags.contains(Flag.UNICODE_CLASSES);
    if (flags.contains(Flag.IGNORE_CASE)) {
      switch (bare) {
        case "lu", "ll", "lt" -> {
          return Optional.of(Unicode.of("LC"));
        }
        case "lower", "upper", "lowercase", "uppercase", "titlecase" -> {
          return Optional.of(
              unicode
                  ? Unicode.of("Lowercase", "Uppercase", "Lt")
                  : NamedSets.known("alpha", false));
        }
        default -> {}
      }
    }
    if (unicode && bare.equals("xdigit")) {
      return Optional.empty();
    }
    return NamedSets.posix(bare, unicode).or(() -> Unicode.find(bare));
  }

  /** Java reads {@code [[:alpha:]]} as the letters of ":alpha:", which nobody means. */
  @Override
  @Nullable CharSet posixSet() {
    int start = in.position();
    if (in.take("[:")) {
      in.take("^");
      if (NamedSets.posix(in.takeUntil(":]"), false).isPresent() && in.sees(":]")) {
        throw in.unsupported(
            start, "a POSIX class in brackets in a regex; write \\p{Alpha} and so on");
      }
    }
    in.moveTo(start);
    return null;
  }

  @Override
  int escapedCharacter(int start) {
    int letter = in.next();
    if (Escapes.control(letter) >= 0) {
      return Escapes.control(letter);
    }
    return switch (letter) {
      case '0' -> octal(start);
      case 'x' -> in.take("{") ? Escapes.bracedHex(in, start) : Escapes.hex(in, 2, start);
      case 'u' -> Escapes.utf16(in, start);
      case 'c' -> Escapes.controlLetter(in, start) ^ 0x40;
      case 'N' -> throw in.unsupported(start, "the named character \\N{...}");
      default -> {
        if (NamedSets.known("alnum", false).contains(letter)) {
          throw in.unsupported(start, "the escape \\" + (char) letter + " in this place");
        }
        yield letter;
      }
    };
  }

  private int octal(int start) {
    int value = in.takeNumber(8, in.peek() <= '3' ? 3 : 2);
    if (value < 0) {
      throw in.error(start, "\\0 needs octal digits after it.");
    }
    return value;
  }

  @Override
  void skipIgnored(boolean inClass) {
    while (true) {
      if (in.take(quoting ? "\\E" : "\\Q")) {
        quoting = !quoting;
      } else if (quoting || !skipBlankOrComment()) {
        return;
      }
    }
  }

  @Override
  CaseRule caseRule() {
    if (!flags.contains(Flag.IGNORE_CASE)) {
      return CaseRule.EXACT;
    }
    return flags.contains(Flag.UNICODE_CASE) ? CaseRule.IGNORE_UNICODE : CaseRule.IGNORE_ASCII;
  }
}
