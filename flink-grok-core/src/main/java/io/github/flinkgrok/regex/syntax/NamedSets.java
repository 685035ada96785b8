package io.github.flinkgrok.regex.syntax;

import io.github.flinkgrok.regex.text.CharSet;
import io.github.flinkgrok.regex.text.Unicode;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The POSIX classes, in ASCII and as Unicode's regex guidelines extend them. */
final class NamedSets {
  static final CharSet ASCII_DIGIT = CharSet.range('0', '9');
  static final CharSet ASCII_HEX = ASCII_DIGIT.union(CharSet.anyOf("abcdefABCDEF"));
  static final CharSet ASCII_SPACE = CharSet.anyOf(" \t\n\u000B\f\r");
  static final CharSet LINE_BREAKS = CharSet.anyOf("\n\u000B\f\r\u0085\u2028\u2029");

  private static final CharSet ASCII_ALPHA = CharSet.range('a', 'z').union(CharSet.range('A', 'Z'));
  private static final CharSet ASCII_ALNUM = ASCII_ALPHA.union(ASCII_DIGIT);
  static final CharSet ASCII_PUNCT = CharSet.range('!', '~').minus(ASCII_ALNUM);

  private static final Map<String, CharSet> IN_ASCII =
      Map.ofEntries(
          Map.entry("alpha", ASCII_ALPHA),
          Map.entry("alnum", ASCII_ALNUM),
          Map.entry("ascii", CharSet.ASCII),
          Map.entry("blank", CharSet.anyOf(" \t")),
          Map.entry("cntrl", CharSet.range(0, 0x1F).union(CharSet.of(0x7F))),
          Map.entry("digit", ASCII_DIGIT),
          Map.entry("graph", CharSet.range('!', '~')),
          Map.entry("lower", CharSet.range('a', 'z')),
          Map.entry("print", CharSet.range(' ', '~')),
          Map.entry("punct", ASCII_PUNCT),
          Map.entry("space", ASCII_SPACE),
          Map.entry("upper", CharSet.range('A', 'Z')),
          Map.entry("word", ASCII_ALNUM.union(CharSet.of('_'))),
          Map.entry("xdigit", ASCII_HEX));

  private static final Map<String, CharSet> IN_UNICODE = new ConcurrentHashMap<>();

  private NamedSets() {}

  /** A POSIX class by its name in lower case. */
  static Optional<CharSet> posix(String name, boolean unicode) {
    return Optional.ofNullable(IN_ASCII.get(name))
        .map(
            ascii -> unicode ? IN_UNICODE.computeIfAbsent(name, key -> extend(key, ascii)) : ascii);
  }

  static CharSet known(String name, boolean unicode) {
    return posix(name, unicode).orElseThrow();
  }

  /** The POSIX name behind {@code \d}, {@code \s} or {@code \w}, in either letter case. */
  static @Nullable String nameOfEscape(int letter) {
    return switch (letter) {
      case 'd', 'D' -> "digit";
      case 's', 'S' -> "space";
      case 'w', 'W' -> "word";
      default -> null;
    };
  }

  private static CharSet extend(String name, CharSet ascii) {
    return switch (name) {
      case "alpha" -> Unicode.of("Alphabetic");
      case "alnum" -> Unicode.of("Alphabetic", "Nd");
      case "blank" -> Unicode.of("Zs").union(ascii);
      case "cntrl" -> Unicode.of("Cc");
      case "digit" -> Unicode.of("Nd");
      case "graph" -> Unicode.of("White_Space", "Cc", "Cs", "Cn").negate();
      case "lower" -> Unicode.of("Lowercase");
      case "print" -> extend("graph", ascii).union(Unicode.of("Zs"));
      case "punct" -> Unicode.of("P");
      case "space" -> Unicode.of("White_Space");
      case "upper" -> Unicode.of("Uppercase");
      case "word" -> Unicode.of("Alphabetic", "M", "Nd", "Pc", "Join_Control");
      default -> ascii;
    };
  }
}
