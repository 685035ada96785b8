package io.github.flinkgrok.convert.duckdb;

import static io.github.flinkgrok.convert.ddl.CreateTable.literal;
import static io.github.flinkgrok.event.Messages.quote;

import java.util.List;
import java.util.Locale;

/**
 * DuckDB's string functions. Where Flink's differ on NULL or an odd position, the SQL says more.
 */
final class TextFunctions {
  private TextFunctions() {}

  static Value call(Arguments args) {
    return switch (args.function()) {
      // To Flink a run of || is a tree as deep as it is long.
      case "||" -> text("CONCAT(" + String.join(", ", texts(args)) + ")");
      case "concat" -> text("CONCAT_WS('', " + String.join(", ", texts(args)) + ")");
      case "concat_ws" -> concatWith(args);
      case "lower", "lcase" -> text(fill("LOWER(%s)", args, 1));
      case "upper", "ucase" -> text(fill("UPPER(%s)", args, 1));
      case "md5" -> text(fill("MD5(%s)", args, 1));
      case "sha256" -> text(fill("SHA256(%s)", args, 1));
      case "trim" -> trim(args, "BOTH", "\\A\\p{Zs}+|(?<!\\p{Zs})\\p{Zs}++\\z");
      case "ltrim" -> trim(args, "LEADING", "\\A\\p{Zs}+");
      case "rtrim" -> trim(args, "TRAILING", "(?<!\\p{Zs})\\p{Zs}++\\z");
      case "replace" -> replace(args);
      case "substr", "substring" -> substring(args);
      case "left", "right" -> end(args);
      case "lpad", "rpad" -> pad(args);
      case "split_part" -> splitPart(args);
      case "string_split", "str_split", "split", "string_to_array" -> split(args);
      case "length", "len", "char_length" -> length(args);
      case "strpos", "instr" ->
          new Value(fill("POSITION(%2$s IN %1$s)", args, 2), DuckType.INTEGER);
      case "contains" -> Translator.test(fill("POSITION(%2$s IN %1$s) > 0", noList(args), 2));
      case "starts_with", "prefix" ->
          Translator.test(fill("LEFT(%s, CHAR_LENGTH(%s)) = %2$s", args, 2));
      case "ends_with", "suffix" ->
          Translator.test(fill("RIGHT(%s, CHAR_LENGTH(%s)) = %2$s", args, 2));
      default -> throw Transforms.untranslatable("The function " + quote(args.function()));
    };
  }

  private static Value text(String sql) {
    return new Value(sql, DuckType.VARCHAR);
  }

  private static List<String> texts(Arguments args) {
    return args.count(1, Integer.MAX_VALUE).stream().map(args.translator()::text).toList();
  }

  private static String fill(String template, Arguments args, int count) {
    args.count(count, count);
    return template.formatted(texts(args).toArray());
  }

  private static Arguments noList(Arguments args) {
    if (args.translator().unconverted(args.get(0)).type().array()) {
      throw args.refuse(0, "is a list");
    }
    return args;
  }

  private static Value length(Arguments args) {
    Value value = args.translator().unconverted(args.only());
    return new Value(
        value.type().array()
            ? "CARDINALITY(" + value.sql() + ")"
            : fill("CHAR_LENGTH(%s)", args, 1),
        DuckType.INTEGER);
  }

  private static Value concatWith(Arguments args) {
    args.count(2, Integer.MAX_VALUE);
    return text("CONCAT_WS(" + String.join(", ", texts(args)) + ")");
  }

  /** Without a set of characters, DuckDB trims every kind of space, but no tab. */
  private static Value trim(Arguments args, String side, String spaces) {
    return text(
        args.size() == 1
            ? "REGEXP_REPLACE(" + args.text(0) + ", '" + spaces + "', '')"
            : fill("TRIM(" + side + " %2$s FROM %1$s)", args, 2));
  }

  private static Value replace(Arguments args) {
    boolean filled = args.get(1) instanceof Expr.Text part && !part.text().isEmpty();
    return text(
        fill(
            filled
                ? "REPLACE(%s, %s, %s)"
                : "CASE WHEN %2$s = '' AND %3$s IS NOT NULL THEN %1$s ELSE REPLACE(%1$s, %2$s, %3$s) END",
            args,
            3));
  }

  /**
   * Position 0 is before the text, a negative one counts from its end, and a negative length goes
   * back.
   */
  private static Value substring(Arguments args) {
    boolean toEnd = args.count(2, 3).size() == 2;
    String text = args.text(0);
    String from = args.number(1);
    boolean forward = args.constantNumber(1).filter(position -> position > 0).isPresent();
    if (forward && (toEnd || args.constantNumber(2).filter(length -> length >= 0).isPresent())) {
      return text("SUBSTRING(" + text + ", " + from + (toEnd ? "" : ", " + args.number(2)) + ")");
    }
    String start =
        forward
            ? from
            : "CASE WHEN %s < 0 THEN CHAR_LENGTH(%s) + %1$s + 1 ELSE %1$s END"
                .formatted(from, text);
    if (toEnd) {
      return text("SUBSTRING(%s, GREATEST(%s, 1))".formatted(text, start));
    }
    String length = args.number(2);
    String first = "GREATEST(%s + LEAST(%s, 0), 1)".formatted(start, length);
    return text(
        "SUBSTRING(%s, %s, GREATEST(%s + GREATEST(%s, 0) - %2$s, 0))"
            .formatted(text, first, start, length));
  }

  /** A negative count says how many characters to leave out. */
  private static Value end(Arguments args) {
    args.count(2, 2);
    String count =
        args.constantNumber(1).filter(n -> n >= 0).isPresent()
            ? "%3$s"
            : "CASE WHEN %3$s < 0 THEN CHAR_LENGTH(%2$s) + %3$s ELSE %3$s END";
    return text(
        ("%s(%s, " + count + ")")
            .formatted(args.function().toUpperCase(Locale.ROOT), args.text(0), args.number(1)));
  }

  /** Flink's LPAD and RPAD count a character beyond the basic plane as two. */
  private static Value pad(Arguments args) {
    args.count(3, 3);
    int width =
        args.constantNumber(1)
            .filter(n -> n >= 0 && n <= 200)
            .orElseThrow(() -> args.refuse(1, "is no number from 0 to 200"));
    String padding =
        "LEFT(%s, %s - CHAR_LENGTH(%s))"
            .formatted(literal(separator(args, 2).repeat(width)), width, args.text(0));
    String kept = "LEFT(%s, %s)".formatted(args.text(0), width);
    return text(
        args.function().equals("lpad")
            ? "(" + padding + " || " + kept + ")"
            : "(" + kept + " || " + padding + ")");
  }

  private static Value splitPart(Arguments args) {
    args.count(3, 3);
    int position =
        args.constantNumber(2)
            .filter(n -> n != 0)
            .orElseThrow(() -> args.refuse(2, "is 0 or no plain number"));
    String text = args.text(0);
    String separator = literal(separator(args, 1));
    String index =
        position > 0
            ? String.valueOf(position - 1)
            : "CARDINALITY(SPLIT(%s, %s)) - %s".formatted(text, separator, -position);
    return text(
        "CASE WHEN %s IS NOT NULL THEN COALESCE(SPLIT_INDEX(%1$s, %s, %s), '') END"
            .formatted(text, separator, index));
  }

  private static Value split(Arguments args) {
    args.count(2, 2);
    return new Value(
        "CASE WHEN %s = '' THEN ARRAY[%1$s] ELSE SPLIT(%1$s, %s) END"
            .formatted(args.text(0), literal(separator(args, 1))),
        DuckType.VARCHAR.asArray());
  }

  private static String separator(Arguments args, int index) {
    if (args.constant(index).isEmpty()) {
      throw args.refuse(index, "is empty");
    }
    return args.constant(index);
  }
}
