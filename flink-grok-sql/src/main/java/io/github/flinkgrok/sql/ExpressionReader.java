package io.github.flinkgrok.sql;

import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.parse.plan.NullLogic;
import io.github.flinkgrok.parse.plan.NullLogic.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads the text of a validated SQL expression, in which Flink has quoted every column's name. */
final class ExpressionReader {
  private static final String NAME = "`((?:[^`]++|``)*+)`";
  private static final Pattern ONE_NAME = Pattern.compile(NAME);
  private static final Pattern TOKEN =
      Pattern.compile("(?s)'(?:[^']++|'')*+'|%s(?:\\.%s)*+|\\w++|.".formatted(NAME, NAME));

  private static final Set<String> COALESCING = Set.of("COALESCE", "IFNULL", "IF_NULL");

  /** Words and functions that can make a value of a NULL. */
  private static final Set<String> CONDITIONAL =
      Set.of("CASE", "IS", "OR", "IF", "IF_THEN_ELSE", "CONCAT_WS", "DECODE", "ELT");

  /** Functions that are NULL if any argument is. The empty name stands for plain parentheses. */
  private static final Set<String> STRICT =
      Set.of(
          ("|CAST|TRY_CAST|TO_TIMESTAMP|TO_TIMESTAMP_LTZ|TO_DATE|UNIX_TIMESTAMP|FROM_UNIXTIME"
                  + "|CONVERT_TZ|DATE_FORMAT|TIMESTAMPADD|CONCAT|SUBSTR|SUBSTRING|LEFT|RIGHT|LPAD|RPAD"
                  + "|REPLACE|REGEXP_REPLACE|REGEXP_EXTRACT|TRIM|FLOOR|CEIL|ROUND|GREATEST|LEAST"
                  + "|PLUS|MINUS|TIMES|DIVIDE|MOD")
              .split("\\|"));

  /**
   * @param firstChoice the text, with each COALESCE replaced by its first argument
   */
  record Reading(NullLogic logic, String firstChoice) {}

  /** A string literal, or the dotted path of a column. */
  record Operand(String text, boolean isColumn) {}

  private final List<String> tokens;
  private int at;

  private ExpressionReader(String sql) {
    tokens = TOKEN.matcher(sql).results().map(MatchResult::group).toList();
  }

  static Reading read(String sql) {
    return new ExpressionReader(sql).argument();
  }

  /** The columns and string literals of an expression, in order. */
  static List<Operand> operands(String sql) {
    ExpressionReader reader = new ExpressionReader(sql);
    List<Operand> operands = new ArrayList<>();
    while (reader.at < reader.tokens.size()) {
      String token = reader.tokens.get(reader.at++);
      if (token.startsWith("`") && !reader.nextIs("(")) {
        operands.add(new Operand(unquote(token), true));
      } else if (token.startsWith("'")) {
        operands.add(new Operand(token.substring(1, token.length() - 1).replace("''", "'"), false));
      }
    }
    return operands;
  }

  /** Reads up to a comma or a closing parenthesis. Its operators are strict, unless conditional. */
  private Reading argument() {
    List<NullLogic> parts = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    boolean conditional = false;
    while (at < tokens.size() && !nextIs(",") && !nextIs(")")) {
      String token = tokens.get(at++);
      boolean isName = token.startsWith("`") || Character.isLetter(token.charAt(0));
      if (token.equals("(") || (isName && skip("("))) {
        Reading call = call(isName ? token : "");
        parts.add(call.logic);
        text.append(call.firstChoice);
        continue;
      }
      if (token.startsWith("`")) {
        parts.add(NullLogic.of(unquote(token)));
      }
      conditional |= CONDITIONAL.contains(token);
      text.append(token);
    }
    return new Reading(
        NullLogic.of(conditional ? Kind.OPAQUE : Kind.STRICT, parts), text.toString());
  }

  /** Reads a call's arguments, after its opening parenthesis. */
  private Reading call(String function) {
    List<Reading> arguments = new ArrayList<>();
    do {
      arguments.add(argument());
    } while (skip(","));
    skip(")");
    List<NullLogic> operands = arguments.stream().map(Reading::logic).toList();
    String name = function.replace("`", "").toUpperCase(Locale.ROOT);
    if (COALESCING.contains(name)) {
      return new Reading(NullLogic.of(Kind.COALESCE, operands), arguments.get(0).firstChoice);
    }
    // Any other function of one column, such as a user's, is taken to need that column.
    boolean strict =
        STRICT.contains(name)
            || (!CONDITIONAL.contains(name)
                && operands.stream().flatMap(NullLogic::columns).distinct().count() <= 1);
    return new Reading(
        NullLogic.of(strict ? Kind.STRICT : Kind.OPAQUE, operands),
        arguments.stream().map(Reading::firstChoice).collect(joining(",", function + "(", ")")));
  }

  private boolean nextIs(String token) {
    return at < tokens.size() && tokens.get(at).equals(token);
  }

  private boolean skip(String token) {
    boolean found = nextIs(token);
    at += found ? 1 : 0;
    return found;
  }

  private static String unquote(String path) {
    return ONE_NAME
        .matcher(path)
        .results()
        .map(name -> name.group(1).replace("``", "`"))
        .collect(joining("."));
  }
}
