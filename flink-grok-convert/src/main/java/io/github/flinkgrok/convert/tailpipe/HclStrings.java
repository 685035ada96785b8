package io.github.flinkgrok.convert.tailpipe;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.convert.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes the strings out of a Tailpipe file, and leaves the number of each in quotes. HCL has no
 * backticks, and would take a grok token for a template.
 */
final class HclStrings {
  // The loops are possessive, so that they need no stack.
  private static final Pattern PIECE =
      Pattern.compile(
          "(?<comment>(?:#|//).*+|(?s:/\\*.*?\\*/))"
              + "|`(?<raw>[^`]*+)`|'(?<single>[^'\\n]*+)'|\"(?<quoted>(?:[^\"\\\\\\n]++|\\\\.)*+)\""
              + "|<<(?<strip>-?)(?<mark>\\w++)\\n(?<heredoc>(?:(?![ \\t]*+\\k<mark>[ \\t]*+$).*+\\n)*+)[ \\t]*+\\k<mark>"
              + "|(?<unclosed>[`'\"]|<<|/\\*)",
          Pattern.UNIX_LINES | Pattern.MULTILINE);
  private static final String TEMPLATE = "\\$\\$\\{|%%\\{|\\$\\{|%\\{~?\\s*(?:if|for)\\s";
  private static final Pattern IN_HEREDOC = Pattern.compile(TEMPLATE);
  private static final Pattern IN_QUOTES =
      Pattern.compile(TEMPLATE + "|\\\\(?:u\\p{XDigit}{4}|U000\\p{XDigit}{5}|(?s:.))");

  private final List<String> strings = new ArrayList<>();
  private final StringBuilder rest = new StringBuilder();

  HclStrings(SourceFile file) {
    String text = file.text();
    int at = 0;
    int number = 1;
    for (Matcher piece = PIECE.matcher(text); piece.find(); at = piece.end()) {
      String before = text.substring(at, piece.start());
      number += lineEnds(before);
      rest.append(before);
      if (piece.group("comment") == null) {
        rest.append('"').append(strings.size()).append('"');
        strings.add(string(piece, file.line(number)));
      }
      int inside = lineEnds(piece.group());
      rest.append(' ').append("\n".repeat(inside));
      number += inside;
    }
    rest.append(text, at, text.length());
  }

  /** The file without its comments and the strings' texts, with every line in its place. */
  String rest() {
    return rest.toString();
  }

  /** The string that stands for a number in quotes. */
  String get(String placeholder) {
    return strings.get(Integer.parseInt(placeholder.replace("\"", "")));
  }

  private static int lineEnds(String text) {
    return (int) text.chars().filter(c -> c == '\n').count();
  }

  private static String string(Matcher piece, Line line) {
    if (piece.group("unclosed") != null) {
      throw line.refuse("The " + piece.group() + " here is never closed", "Close it");
    } else if (piece.group("quoted") != null) {
      return unescape(IN_QUOTES, piece.group("quoted"), line);
    } else if (piece.group("heredoc") != null) {
      String text = piece.group("heredoc");
      return unescape(
          IN_HEREDOC,
          piece.group("strip").isEmpty() ? text : text.stripTrailing().stripIndent() + "\n",
          line);
    }
    return Objects.requireNonNullElse(piece.group("raw"), piece.group("single"));
  }

  private static String unescape(Pattern escapes, String text, Line line) {
    return escapes
        .matcher(text)
        .replaceAll(escape -> Matcher.quoteReplacement(meaning(escape.group(), line)));
  }

  private static String meaning(String escape, Line line) {
    return switch (escape) {
      case "\\n" -> "\n";
      case "\\r" -> "\r";
      case "\\t" -> "\t";
      case "\\\"", "\\\\", "$${", "%%{" -> escape.substring(1);
      default -> {
        if (escape.matches("\\\\[uU]\\p{XDigit}+")) {
          yield Character.toString(Integer.parseInt(escape.substring(2), 16));
        }
        throw line.refuse(
            (escape.startsWith("\\")
                    ? "HCL has no escape %s"
                    : "The template %s has no translation")
                .formatted(quote(escape)),
            "Write the text out, between backticks");
      }
    };
  }
}
