package io.github.flinkgrok.convert.logstash;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.config.JsRegex;
import io.github.flinkgrok.event.SpecException;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Rewrites the Ruby regex of a condition or a {@code gsub}. */
final class RubyRegex {
  private static final Pattern TOKEN =
      Pattern.compile("(?s)\\\\.|\\[:\\^?\\w++:]|\\[\\^?]?|\\(\\?[imx-]++[:)]|\\(\\?<\\w++>|&&|.");
  private static final Map<String, String> POSIX =
      Map.of(
          "[:alpha:]", "\\p{L}",
          "[:digit:]", "0-9",
          "[:alnum:]", "\\p{L}\\p{Nd}",
          "[:upper:]", "\\p{Lu}",
          "[:lower:]", "\\p{Ll}",
          "[:space:]", "\\s",
          "[:blank:]", " \\t",
          "[:xdigit:]", "0-9a-fA-F");

  private RubyRegex() {}

  /** As a step's {@code when} has it: {@code /body/flags}. Groups lose their names. */
  static String forCondition(String ruby) {
    StringBuilder body = new StringBuilder();
    Set<String> flags = new TreeSet<>();
    boolean inClass = false;
    for (Matcher found = TOKEN.matcher(ruby); found.find(); ) {
      String token = found.group();
      if (found.start() == 0 && token.matches("\\(\\?[im]+\\)")) {
        // Ruby's m lets the dot cross lines.
        token
            .replaceAll("[(?)]", "")
            .replace('m', 's')
            .chars()
            .forEach(flag -> flags.add(Character.toString(flag)));
      } else if (inClass) {
        body.append(inClass(token, ruby));
        inClass = !token.equals("]");
      } else {
        body.append(outsideClass(token, ruby));
        inClass = token.startsWith("[");
        if (token.matches("[$^]")) {
          flags.add("m");
        }
      }
    }
    return "/" + (body.isEmpty() ? "(?:)" : body) + "/" + String.join("", flags);
  }

  /** For {@code java.util.regex}, which Flink's own functions use. */
  static String forJava(String ruby) {
    String java = JsRegex.translate(forCondition(ruby));
    try {
      return Pattern.compile(java).pattern();
    } catch (PatternSyntaxException e) {
      throw new SpecException(
          "The regex " + quote(ruby) + " is not valid: " + e.getDescription() + ".", e);
    }
  }

  private static String outsideClass(String token, String ruby) {
    if (token.matches("\\(\\?<\\w+>")) {
      return "(";
    } else if (token.matches("\\(\\?.*[mx].*|\\[.*]|\\\\[kgGKRX]")) {
      throw unsupported(token, ruby);
    }
    return switch (token) {
      case "\\A" -> "(?<![\\s\\S])";
      case "\\z" -> "(?![\\s\\S])";
      case "\\Z" -> "(?=\\n?(?![\\s\\S]))";
      case "\\h" -> "[0-9a-fA-F]";
      case "\\H" -> "[^0-9a-fA-F]";
      default -> anywhere(token);
    };
  }

  private static String inClass(String token, String ruby) {
    if (token.equals("&&") || (token.startsWith("[") && !POSIX.containsKey(token))) {
      throw unsupported(token, ruby);
    }
    return token.equals("\\h") ? "0-9a-fA-F" : POSIX.getOrDefault(token, anywhere(token));
  }

  private static String anywhere(String token) {
    return switch (token) {
      case "/" -> "\\/";
      case "\n" -> "\\n";
      case "\\e" -> "\\x1B";
      case "\\a" -> "\\x07";
      default -> token;
    };
  }

  private static SpecException unsupported(String token, String ruby) {
    return new SpecException(
        "%s in the regex %s has no translation. Write it another way."
            .formatted(quote(token), quote(ruby)));
  }
}
