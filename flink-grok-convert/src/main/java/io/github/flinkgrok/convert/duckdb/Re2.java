package io.github.flinkgrok.convert.duckdb;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.SpecException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites a regex of RE2, which DuckDB and Go use, so that it matches the same texts here. */
public final class Re2 {
  private static final String SPACE = "\\t\\n\\f\\r ";
  private static final String COMMON =
      "(?s)\\\\(?:Q.*?(?:\\\\E|\\z)|[pPx]\\{[^}]*+}|[pP].|x\\p{XDigit}{2}|0[0-7]{0,2}|[1-7][0-7]{1,2}|.)";
  private static final Pattern IN_CLASS = Pattern.compile(COMMON + "|\\[:\\^?[a-z]+:]|.");
  private static final Pattern OUTSIDE =
      Pattern.compile(
          COMMON + "|\\[\\^?]?|\\(\\?P?<\\w++>|\\(\\?[a-zA-Z-]++[:)]|\\{\\d++(?:,\\d*+)?}\\??|.");
  private static final Pattern GROK_TOKEN = Pattern.compile("%\\{\\w[^}]*+}");
  private static final Map<String, String> POSIX =
      Map.ofEntries(
          Map.entry("alnum", "0-9A-Za-z"),
          Map.entry("alpha", "A-Za-z"),
          Map.entry("ascii", "\\x00-\\x7F"),
          Map.entry("blank", "\\t "),
          Map.entry("cntrl", "\\x00-\\x1F\\x7F"),
          Map.entry("digit", "0-9"),
          Map.entry("graph", "!-~"),
          Map.entry("lower", "a-z"),
          Map.entry("print", " -~"),
          Map.entry("punct", "!-/:-@\\[-`{-~"),
          Map.entry("space", "\\t-\\r "),
          Map.entry("upper", "A-Z"),
          Map.entry("word", "0-9A-Za-z_"),
          Map.entry("xdigit", "0-9A-Fa-f"));

  private enum Target {
    REGEX,
    GROK,
    JAVA
  }

  private final Target target;
  private boolean inClass;
  private boolean hasDot;
  private boolean multiline;

  private Re2(Target target) {
    this.target = target;
  }

  /** For our regex dialect, on one line. */
  public static String forRegex(String re2) {
    return new Re2(Target.REGEX).rewrite(re2);
  }

  /** For our grok dialect, on one line. Tokens stay, and words keep their letters of any script. */
  public static String forGrok(String re2) {
    return new Re2(Target.GROK).rewrite(re2);
  }

  /** For {@code java.util.regex}, on any text. Groups lose their names. */
  static String forJava(String re2) {
    return new Re2(Target.JAVA).rewrite(re2);
  }

  private String rewrite(String re2) {
    StringBuilder out = new StringBuilder();
    for (int at = 0; at < re2.length(); ) {
      Matcher token = GROK_TOKEN.matcher(re2).region(at, re2.length());
      if (target == Target.GROK && !inClass && token.lookingAt()) {
        out.append(token.group());
      } else if (token.usePattern(inClass ? IN_CLASS : OUTSIDE).lookingAt()) {
        String text = token.group();
        out.append(text.startsWith("\\") ? escape(text) : inClass ? member(text) : syntax(text));
      }
      at = token.end();
    }
    // With this flag only LF ends a line, as in RE2.
    return (target != Target.GROK && (hasDot || multiline) ? "(?d)" : "") + out;
  }

  private String syntax(String text) {
    hasDot |= text.equals(".");
    if (text.startsWith("[")) {
      inClass = true;
      return text.replace("]", "\\]");
    } else if (text.matches("\\(\\?[a-zA-Z-]+[:)]")) {
      return flags(text);
    } else if (text.matches("\\(\\?P?<\\w+>")) {
      return target == Target.JAVA ? "(" : text;
    } else if (text.matches("\\{\\d+}\\?")) {
      // That is lazy, which changes nothing; in grok it would be optional.
      return text.substring(0, text.length() - 1);
    }
    // Java's $ also matches before a last line end, of which it knows more kinds.
    return text.equals("{")
        ? "\\{"
        : text.equals("$") && !multiline && target != Target.GROK ? "\\z" : text;
  }

  private String flags(String group) {
    boolean grok = target == Target.GROK;
    if (!group.matches(grok ? "\\(\\?[is-]+[:)]" : "\\(\\?[is-]+[:)]|\\(\\?[ims]+\\)")) {
      throw new SpecException(
          "The flags %s have no translation. For U, write each loop as lazy or greedy; for m, write (?:\\A|\\n) and (?:\\n|\\z)."
              .formatted(quote(group)));
    }
    multiline |= group.contains("m");
    return grok ? group : group.replace("i", "iu");
  }

  private String member(String text) {
    inClass = !text.equals("]");
    if (text.startsWith("[:")) {
      String set = POSIX.get(text.replaceAll("[^a-z]", ""));
      if (set == null) {
        throw new SpecException("RE2 has no class " + quote(text) + ". Write its characters out.");
      }
      return text.contains("^") ? "[^" + set + "]" : "[" + set + "]";
    }
    return text.equals("[") || text.equals("&") ? "\\" + text : text;
  }

  private String escape(String text) {
    String rest = text.substring(Math.min(2, text.length()));
    char letter = text.length() > 1 ? text.charAt(1) : 'E';
    boolean asciiWords = target != Target.GROK;
    return switch (letter) {
      case 's' -> "[" + SPACE + "]";
      case 'S' -> "[^" + SPACE + "]";
      case 'v' -> "\\x0B";
      case 'b' -> asciiWords ? "(?:(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w))" : text;
      case 'B' -> asciiWords ? "(?:(?<=\\w)(?=\\w)|(?<!\\w)(?!\\w))" : text;
      case 'Q' -> rest.replaceFirst("\\\\E\\z", "").replaceAll("[\\p{Punct}&&[^_]]", "\\\\$0");
      case 'x' -> "\\x{" + rest.replaceAll("[{}]", "") + "}";
      case 'p', 'P' -> property(letter == 'P' ^ rest.contains("^"), rest.replaceAll("[{}^]", ""));
      case 'a', 'd', 'D', 'f', 'n', 'r', 't', 'w', 'W', 'A', 'z' -> text;
      default -> {
        if (text.matches("\\\\(?:0[0-7]*|[1-7][0-7]+)")) {
          yield "\\x{" + Integer.toHexString(Integer.parseInt(text.substring(1), 8)) + "}";
        } else if (Character.isLetterOrDigit(letter)) {
          throw new SpecException(
              "The escape %s has no translation from RE2. Write its characters out."
                  .formatted(quote(text)));
        }
        yield text;
      }
    };
  }

  /** Java wants "Is" before the name of a script. */
  private String property(boolean negated, String name) {
    boolean script = target != Target.GROK && !name.matches("[A-Z][a-z]?");
    return (negated ? "\\P{" : "\\p{") + (script ? "Is" : "") + name + "}";
  }
}
