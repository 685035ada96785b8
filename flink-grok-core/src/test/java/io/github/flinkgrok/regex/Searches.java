package io.github.flinkgrok.regex;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.regex.syntax.Tree;
import io.github.flinkgrok.regex.text.Utf8;
import java.util.ArrayList;
import java.util.List;

/** Runs searches, and gives their results in a form that can be compared. */
final class Searches {
  private static final String BEFORE = "a1";
  private static final String AFTER = "a1 ab-aa1";

  private Searches() {}

  static Tree tree(Dialect dialect, String source) {
    return ExpressionSpec.of(dialect, source, PatternLibrary.builtIn(), Extent.ANYWHERE).tree();
  }

  static Regex compile(Dialect dialect, String source) {
    return Regex.compile(tree(dialect, source), Extent.ANYWHERE);
  }

  /**
   * Each group's start and end in bytes; empty for no match. The text stands between other bytes,
   * which the matcher must not see.
   */
  static List<Integer> offsets(Regex regex, String text, int from) {
    Matcher matcher = regex.matcher();
    // Without bytes after it, scans reach the end of the array.
    String after = text.length() % 2 == 0 ? AFTER : "";
    byte[] bytes = (BEFORE + text + after).getBytes(UTF_8);
    int start = BEFORE.length();
    Outcome outcome = matcher.search(bytes, start, bytes.length - after.length(), start + from);
    if (outcome == Outcome.LIMIT) {
      return null;
    }
    List<Integer> offsets = new ArrayList<>();
    for (int group = 0; outcome == Outcome.MATCH && group <= regex.groupCount(); group++) {
      offsets.add(Math.max(-1, matcher.start(group) - start));
      offsets.add(Math.max(-1, matcher.end(group) - start));
    }
    return offsets;
  }

  /** The text of the match, or null. */
  static String found(Regex regex, String text) {
    List<Integer> offsets = offsets(regex, text, 0);
    return offsets.isEmpty()
        ? null
        : new String(text.getBytes(UTF_8), offsets.get(0), offsets.get(1) - offsets.get(0), UTF_8);
  }

  /** Where to search after a match: at its end, or a character later if it is empty. */
  static int nextStart(Matcher matcher, byte[] text) {
    int end = matcher.end(0);
    return end > matcher.start(0) ? end : Utf8.nextCharacter(text, end, text.length);
  }

  static int byteLength(String text) {
    return text.getBytes(UTF_8).length;
  }

  static String describe(String regex, String text) {
    return ("/" + regex + "/ on '" + text + "'").replace("\n", "\\n").replace("\r", "\\r");
  }
}
