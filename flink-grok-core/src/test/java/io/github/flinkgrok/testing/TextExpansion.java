package io.github.flinkgrok.testing;

import io.github.flinkgrok.grok.PatternLibrary;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Expands a grok expression by text substitution, as Logstash does, so that other engines can run
 * it. Named groups become {@code g1}, {@code g2} and so on; unnamed groups capture nothing.
 *
 * @param fields the field of each group, as it was written
 */
public record TextExpansion(String regex, List<String> fields) {
  private static final Pattern PIECE =
      Pattern.compile(
          "\\\\.|%\\{(?<pattern>\\w+)(?::(?<field>[^:}]+)[^}]*)?}"
              + "|\\(\\?P?<(?<group>[^=!>][^>:]*)[^>]*>|\\((?!\\?)|\\[\\^?]?|]",
          Pattern.DOTALL);

  public static TextExpansion of(String expression, PatternLibrary library) {
    List<String> fields = new ArrayList<>();
    return new TextExpansion(expand(expression, library, fields), fields);
  }

  private static String expand(String text, PatternLibrary library, List<String> fields) {
    StringBuilder out = new StringBuilder();
    Matcher piece = PIECE.matcher(text);
    int openClasses = 0;
    while (piece.find()) {
      String replacement = piece.group();
      if (replacement.startsWith("[")) {
        openClasses++;
      } else if (openClasses > 0) {
        openClasses -= replacement.equals("]") ? 1 : 0;
      } else if (piece.group("pattern") != null) {
        String definition = library.definitions().get(piece.group("pattern")).text();
        replacement =
            open(piece.group("field"), fields) + expand(definition, library, fields) + ")";
      } else if (replacement.startsWith("(")) {
        replacement = open(piece.group("group"), fields);
      }
      piece.appendReplacement(out, Matcher.quoteReplacement(replacement));
    }
    return piece.appendTail(out).toString();
  }

  private static String open(String field, List<String> fields) {
    if (field == null) {
      return "(?:";
    }
    fields.add(field);
    return "(?<g" + fields.size() + ">";
  }
}
