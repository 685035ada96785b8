package io.github.flinkgrok.regex.syntax;

import static io.github.flinkgrok.event.Messages.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.regex.text.CaseRule;
import io.github.flinkgrok.regex.text.CharSet;
import io.github.flinkgrok.regex.text.Unicode;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Set;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** Grok's dialect: Oniguruma's Ruby syntax, with tokens, and with a dot that crosses line ends. */
@Internal
public final class OnigurumaParser extends RegexParser {
  private static final CharSet NOT_LINE_FEED = CharSet.of('\n').negate();

  private final Tokens tokens;

  private OnigurumaParser(Source source, Expansion expansion, Set<Flag> flags, Tokens tokens) {
    super(source, expansion, flags);
    this.tokens = tokens;
  }

  public static Tree parse(String text, Tokens tokens) {
    Expansion expansion = new Expansion();
    Source source = Source.expression(text);
    return expansion.tree(
        new OnigurumaParser(source, expansion, Set.of(Flag.DOT_ALL), tokens).whole());
  }

  @Override
  @Nullable Node dialectAtom() {
    if (in.take(".")) {
      return new Node.Chars(flags.contains(Flag.DOT_ALL) ? CharSet.ANY : NOT_LINE_FEED);
    } else if (in.take("^")) {
      return Node.Anchor.LINE_START;
    } else if (in.take("$")) {
      return new Node.Peek(NOT_LINE_FEED, false, true);
    }
    return seesToken() ? token() : null;
  }

  /** In <code>%{2}</code> the braces repeat the percent sign. */
  private boolean seesToken() {
    int start = in.position();
    boolean token = in.sees("%{") && in.take("%") && Quantifier.take(in, true) == null;
    in.moveTo(start);
    return token;
  }

  private Node token() {
    int start = in.position();
    Tokens.Token token = tokens.take(in);
    Span span = in.spanFrom(start);
    OnigurumaParser definition = new OnigurumaParser(token.definition(), expansion, flags, tokens);
    return token.field().isEmpty()
        ? nested(span, definition::whole)
        : capture(
            new Tree.GroupName(token.field(), token.type(), span),
            () -> nested(span, definition::whole));
  }

  @Override
  Node dialectGroup(int start) {
    if (!in.take("?")) {
      return groupBody(start);
    }
    if (in.sees("<") || in.sees("'") || in.sees("P<")) {
      in.take("P");
      // Logstash takes a type here too: (?<bytes:int>\d+).
      String[] name = in.takeClosed(in.next() == '<' ? ">" : "'", start).split(":", 2);
      if (name[0].isEmpty()) {
        throw in.error(start, "This group's name is empty.");
      }
      String type = name.length > 1 ? name[1] : "";
      return capture(new Tree.GroupName(name[0], type, in.spanFrom(start)), () -> groupBody(start));
    }
    Node group = flagGroup(start);
    // Oniguruma reads a(?i)b|c as a(?i:b|c).
    return group != null ? group : nested(in.spanFrom(start), this::alternation);
  }

  @Override
  void applyFlag(int letter, boolean on, int at) {
    switch (letter) {
      case 'i' -> set(Flag.IGNORE_CASE, on);
      case 'm', 's' -> set(Flag.DOT_ALL, on);
      case 'x' -> set(Flag.COMMENTS, on);
      case 'a', 'd', 'u' -> {
        set(Flag.ASCII_CLASSES, on && letter == 'a');
        set(Flag.UNICODE_CLASSES, on && letter == 'u');
      }
      default ->
          throw in.error(at, "Unknown kind of group, or unknown flag. The flags are imsxadu.");
    }
  }

  @Override
  @Nullable Node quantify(Node atom, boolean alreadyQuantified) {
    Quantifier quantifier = Quantifier.take(in, true);
    if (quantifier == null) {
      return null;
    }
    // After braces, a + is another quantifier, and so is the ? of {n}?.
    if (!quantifier.braces() && in.take("+")) {
      return new Node.Atomic(quantifier.repeat(atom, false));
    }
    return quantifier.repeat(atom, !quantifier.exact() && in.take("?"));
  }

  @Override
  @Nullable Node escapedAtom(int start) {
    if (in.sees("b") || in.sees("B")) {
      return new Node.Boundary(posixClass("word"), in.next() == 'B');
    } else if (in.take("Z")) {
      Node lineFeed = new Node.Repeat(Node.character('\n'), 0, 1, false);
      return new Node.Look(Node.sequence(lineFeed, Node.Peek.TEXT_END), false, false);
    } else if (in.take("R")) {
      Node crlf = Node.sequence(Node.character('\r'), Node.character('\n'));
      return new Node.Atomic(Node.choice(crlf, new Node.Chars(NamedSets.LINE_BREAKS)));
    } else if (in.take("k'")) {
      return namedReference(in.takeClosed("'", start), start);
    } else if (in.sees("g<") || in.sees("g'")) {
      throw in.unsupported(start, "the subexpression call \\g; use a named pattern");
    }
    int digits = in.position();
    int number = in.sees("0") ? -1 : in.takeNumber(10, 2);
    in.moveTo(digits);
    if (number >= 1 && number <= 9) {
      throw in.unsupported(
          start, "a numbered back-reference, as unnamed groups capture nothing; write \\k<name>");
    }
    return null;
  }

  @Override
  @Nullable CharSet escapedSet(int start) {
    int letter = in.peek();
    String name = NamedSets.nameOfEscape(letter);
    CharSet set;
    if (name != null) {
      in.next();
      set =
          name.equals("word")
              ? posixClass(name)
              : NamedSets.known(name, flags.contains(Flag.UNICODE_CLASSES));
    } else if (in.take("h") || in.take("H")) {
      set = NamedSets.ASCII_HEX;
    } else if (in.take("p{") || in.take("P{")) {
      boolean negated = in.take("^");
      set = caseRule().widen(property(in.takeClosed("}", start), start));
      set = negated ? set.negate() : set;
    } else {
      return null;
    }
    return letter < 'a' ? set.negate() : set;
  }

  private CharSet property(String name, int start) {
    return NamedSets.posix(Unicode.key(name), true)
        .or(() -> Unicode.find(name))
        .orElseThrow(() -> in.unsupported(start, "the character property " + quote(name)));
  }

  private CharSet posixClass(String name) {
    return NamedSets.known(name, !flags.contains(Flag.ASCII_CLASSES));
  }

  @Override
  @Nullable CharSet posixSet() {
    int start = in.position();
    refuseTokenInClass(start);
    if (in.take("[:")) {
      boolean negated = in.take("^");
      String name = in.takeUntil(":]");
      if (in.take(":]") && !name.isEmpty()) {
        if (NamedSets.posix(name, false).isEmpty()) {
          throw in.unsupported(start, "the POSIX class " + quote(name));
        }
        // Unlike \p{Punct}, the bracket form also holds ASCII's symbols, such as $ and +.
        CharSet symbols = name.equals("punct") ? NamedSets.ASCII_PUNCT : CharSet.NONE;
        CharSet set = caseRule().widen(posixClass(name).union(symbols));
        return negated ? set.negate() : set;
      }
    }
    in.moveTo(start);
    return null;
  }

  /** Logstash would take the letters of the token's definition as members, which nobody means. */
  private void refuseTokenInClass(int start) {
    if (in.take("%{") && in.takeUntil(":}]").matches("[A-Z]\\w*") && !in.sees("]")) {
      throw in.error(
          start, "A token cannot stand in a class. To match brackets, write \\[ and \\].");
    }
    in.moveTo(start);
  }

  @Override
  int escapedCharacter(int start) {
    if (in.take("x{") || in.take("u{")) {
      return Escapes.bracedHex(in, start);
    } else if (in.take("u")) {
      return Escapes.utf16(in, start);
    } else if (in.sees("x") || (in.peek() >= '0' && in.peek() <= '7')) {
      return characterOfBytes(start);
    } else if (in.take("c") || in.take("C-")) {
      int letter = Escapes.controlLetter(in, start);
      return letter == '?' ? 0x7F : letter & 0x1F;
    } else if (in.sees("M-")) {
      throw in.unsupported(start, "the meta escape \\M-");
    } else if (in.sees("Q")) {
      throw in.unsupported(start, "quoting with \\Q...\\E in grok; put \\ before each character");
    } else if (in.sees("p") || in.sees("P")) {
      throw in.error(start, "A character property needs braces, as in \\p{L}.");
    }
    int letter = in.next();
    int control = letter == 'v' ? 0x0B : letter == 'b' ? '\b' : Escapes.control(letter);
    return control >= 0 ? control : letter;
  }

  /** Hexadecimal and octal escapes are bytes here: {@code \xC3\xA9} is one character. */
  private int characterOfBytes(int start) {
    ByteArrayOutputStream escaped = new ByteArrayOutputStream();
    int lead = escapedByte(start);
    escaped.write(lead);
    int length = Integer.numberOfLeadingZeros(~(lead << 24));
    while (escaped.size() < length && in.take("\\")) {
      escaped.write(escapedByte(start));
    }
    String character = escaped.toString(UTF_8);
    if (!Arrays.equals(character.getBytes(UTF_8), escaped.toByteArray())) {
      throw in.error(start, "These bytes are not UTF-8. For a code point, write \\x{E9}.");
    }
    return character.codePointAt(0);
  }

  private int escapedByte(int start) {
    int value = in.take("x") ? in.takeNumber(16, 2) : in.takeNumber(8, 3);
    if (value < 0 || value > 0xFF) {
      throw in.error(start, "This escape is not a byte in hexadecimal or octal digits.");
    }
    return value;
  }

  @Override
  void skipIgnored(boolean inClass) {
    while (!inClass) {
      int start = in.position();
      if (in.take("(?#")) {
        for (in.takeUntil(")\\"); in.take("\\"); in.takeUntil(")\\")) {
          in.next();
        }
        in.takeClosed(")", start);
      } else if (!skipBlankOrComment()) {
        return;
      }
    }
  }

  @Override
  CaseRule caseRule() {
    return flags.contains(Flag.IGNORE_CASE) ? CaseRule.IGNORE_UNICODE : CaseRule.EXACT;
  }
}
