package io.github.flinkgrok.convert.cribl;

import io.github.flinkgrok.convert.source.SourceFile;
import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a JavaScript expression at the operators that stand outside its brackets and literals. */
final class JsText {
  private static final int LONGEST = 10_000;
  private static final int MOST_OPERANDS = 100;

  // The loops are possessive, so that they need no stack.
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)'(?:[^'\\\\]|\\\\.)*+'|\"(?:[^\"\\\\]|\\\\.)*+\"|`(?:[^`\\\\]|\\\\.)*+`"
              + "|/(?:[^/\\\\\\[]|\\\\.|\\[(?:[^]\\\\]|\\\\.)*+])++/|\\|\\||\\?[?.]|[\\w$]++|\\S");

  private final String text;

  /** The tokens outside brackets, and the outermost brackets themselves. */
  private final List<MatchResult> outer = new ArrayList<>();

  JsText(String written) {
    text = written.strip();
    if (text.length() > LONGEST) {
      throw new SpecException("An expression is longer than " + LONGEST + " characters.");
    }
    int depth = 0;
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      depth -= ")]}".contains(token.group()) ? 1 : 0;
      if (depth == 0) {
        outer.add(token.toMatchResult());
      }
      depth += "([{".contains(token.group()) ? 1 : 0;
      if (depth > SourceFile.DEEPEST) {
        throw new SpecException("Brackets nest more than " + SourceFile.DEEPEST + " deep.");
      }
    }
  }

  String text() {
    return text;
  }

  /** The operands of an operator; the whole text if it has none. */
  List<String> split(String operator) {
    return around(occurrences(operator));
  }

  /** The three parts of {@code a ? b : c}; fewer if it is something else. */
  List<String> conditional() {
    List<MatchResult> marks = occurrences("?");
    int open = 0;
    for (MatchResult token : outer) {
      open += token.group().equals("?") ? 1 : 0;
      if (token.group().equals(":") && open > 0 && --open == 0) {
        return around(List.of(marks.get(0), token));
      }
    }
    return List.of();
  }

  /** The three parts of {@code receiver.method(arguments)}; none if it is something else. */
  List<String> call() {
    int count = outer.size();
    if (count < 5 || !is(count - 4, ".") || !is(count - 2, "(") || !is(count - 1, ")")) {
      return List.of();
    }
    return around(List.of(outer.get(count - 4), outer.get(count - 2), outer.get(count - 1)))
        .subList(0, 3);
  }

  boolean isParenthesized() {
    return outer.size() == 2 && is(0, "(") && is(1, ")");
  }

  /** Whether it is a regex literal and its flags, with nothing around them. */
  boolean isRegex() {
    return text.matches("(?s)/.+/[a-z]*") && text.substring(outer.get(0).end()).matches("[a-z]*");
  }

  boolean isTemplate() {
    return outer.size() == 1 && text.length() > 1 && text.startsWith("`") && text.endsWith("`");
  }

  /** Whether it is a template literal with no escape, and no other placeholders than these. */
  boolean isPlainTemplate(Pattern placeholder) {
    return isTemplate()
        && !placeholder.matcher(inner()).replaceAll("_").matches("(?s).*(?:\\\\|\\$\\{).*");
  }

  /** The text without its first and last character. */
  String inner() {
    return text.substring(1, text.length() - 1);
  }

  private boolean is(int index, String token) {
    return outer.get(index).group().equals(token);
  }

  private List<MatchResult> occurrences(String operator) {
    List<MatchResult> found = outer.stream().filter(each -> each.group().equals(operator)).toList();
    if (found.size() > MOST_OPERANDS) {
      throw new SpecException("It has " + operator + " more than " + MOST_OPERANDS + " times.");
    }
    return found;
  }

  private List<String> around(List<MatchResult> separators) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    for (MatchResult separator : separators) {
      parts.add(text.substring(start, separator.start()).strip());
      start = separator.end();
    }
    parts.add(text.substring(start).strip());
    return parts;
  }
}
