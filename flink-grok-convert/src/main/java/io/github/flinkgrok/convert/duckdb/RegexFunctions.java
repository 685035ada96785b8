package io.github.flinkgrok.convert.duckdb;

import static io.github.flinkgrok.convert.ddl.CreateTable.literal;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** LIKE and DuckDB's regex functions, on Flink's own, which take Java's regexes. */
final class RegexFunctions {
  private static final Pattern GROUP_REFERENCE =
      Pattern.compile("(?s)\\\\(\\d)|(?:[^\\\\]|\\\\\\\\)++");

  private RegexFunctions() {}

  static Value call(Arguments args) {
    return switch (args.function()) {
      case "like", "ilike" -> like(args);
      case "regexp_extract" -> extract(args);
      case "regexp_replace" -> replace(args);
      default -> {
        String regex = regex(args, 2, "");
        yield matches(
            args.text(0),
            args.function().equals("regexp_matches") ? regex : "\\A(?:" + regex + ")\\z");
      }
    };
  }

  private static Value matches(String text, String regex) {
    return new Value("REGEXP(%s, %s)".formatted(text, literal(regex)), DuckType.BOOLEAN);
  }

  /**
   * Flink's LIKE takes a backslash for an escape, and DuckDB's does not. Each part between two % is
   * taken at its first place, so that the regex never goes back.
   */
  private static Value like(Arguments args) {
    String[] parts = args.constant(1).split("%", -1);
    StringBuilder regex =
        new StringBuilder(args.function().equals("ilike") ? "(?siu)\\A" : "(?s)\\A");
    for (int i = 0; i < parts.length; i++) {
      String part = parts[i].replaceAll("[\\p{Punct}&&[^_]]", "\\\\$0").replace('_', '.');
      regex.append(i == 0 ? part : i < parts.length - 1 ? "(?>.*?" + part + ")" : ".*" + part);
    }
    return matches(args.text(0), regex + "\\z");
  }

  private static Value extract(Arguments args) {
    String regex = regex(args, 3, "");
    int group =
        args.size() < 3
            ? 0
            : args.constantNumber(2)
                .filter(n -> n >= 0 && n <= groups(regex))
                .orElseThrow(() -> args.refuse(2, "is not the number of a group"));
    return new Value(
        "CASE WHEN %s IS NOT NULL THEN %s END"
            .formatted(args.text(0), group(args.text(0), regex, group)),
        DuckType.VARCHAR);
  }

  private static String group(String text, String regex, int group) {
    return "COALESCE(REGEXP_EXTRACT(%s, %s, %s), '')".formatted(text, literal(regex), group);
  }

  /** Flink's REGEXP_REPLACE replaces every match, and takes its replacement as plain text. */
  private static Value replace(Arguments args) {
    String regex = regex(args, 3, "g");
    String text = args.text(0);
    List<MatchResult> pieces = GROUP_REFERENCE.matcher(args.constant(2)).results().toList();
    if (!pieces.stream().map(MatchResult::group).collect(joining()).equals(args.constant(2))
        || pieces.stream()
            .anyMatch(
                piece ->
                    piece.group(1) != null && Integer.parseInt(piece.group(1)) > groups(regex))) {
      throw args.refuse(2, "has a backslash before no group's number");
    }
    if (args.size() == 4 && args.constant(3).contains("g")) {
      if (pieces.stream().anyMatch(piece -> piece.group(1) != null)) {
        throw args.refuse(2, "names a group, with the option g,");
      } else if (ExpressionSpec.of(Dialect.REGEX, regex, PatternLibrary.EMPTY, Extent.ANYWHERE)
              .tree()
              .root()
              .minLength()
          == 0) {
        throw args.refuse(1, "can match the empty text, with the option g,");
      }
      String replacement = literal(args.constant(2).replace("\\\\", "\\"));
      return new Value(
          "REGEXP_REPLACE(%s, %s, %s)".formatted(text, literal(regex), replacement),
          DuckType.VARCHAR);
    }
    String around = "\\A((?s:.*?))(" + regex + ")((?s:.*))";
    List<String> parts = new ArrayList<>(List.of(group(text, around, 1)));
    for (MatchResult piece : pieces) {
      parts.add(
          piece.group(1) == null
              ? literal(piece.group().replace("\\\\", "\\"))
              : group(text, regex, Integer.parseInt(piece.group(1))));
    }
    parts.add(group(text, around, groups(regex) + 3));
    return new Value(
        "CASE WHEN %s THEN %s ELSE %s END"
            .formatted(matches(text, regex).sql(), String.join(" || ", parts), text),
        DuckType.VARCHAR);
  }

  /** The second argument as a Java regex, with the options that are the last argument, if any. */
  private static String regex(Arguments args, int optionsAt, String ownOptions) {
    String options =
        args.count(2, optionsAt + 1).size() > optionsAt ? args.constant(optionsAt) : "";
    if (!options.matches("[is" + ownOptions + "]*")) {
      throw args.refuse(
          optionsAt,
          "has other options than " + String.join(", ", ("is" + ownOptions).split("", 0)));
    }
    String flags = options.replace("g", "");
    String regex = Re2.forJava((flags.isEmpty() ? "" : "(?" + flags + ")") + args.constant(1));
    groups(regex);
    return regex;
  }

  private static int groups(String regex) {
    return ExpressionSpec.of(Dialect.REGEX, regex, PatternLibrary.EMPTY, Extent.ANYWHERE)
        .tree()
        .groups()
        .size();
  }
}
