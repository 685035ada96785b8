package io.github.flinkgrok.convert.duckdb;

import static io.github.flinkgrok.convert.ddl.CreateTable.literal;
import static io.github.flinkgrok.event.Messages.quote;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.convert.duckdb.DuckType.Kind;
import io.github.flinkgrok.event.SpecException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Translates literals, operators and the expressions that choose; the functions have own classes.
 */
final class Translator {
  /**
   * IN, BETWEEN and a CASE with a subject repeat an operand, so nesting them multiplies the work.
   */
  private static final int MOST_STEPS = 20_000;

  private static final int DEEPEST = 200;

  private static final class Work {
    int steps;
    int depth;
  }

  private final Transforms.Scope scope;
  private final Work work;
  final Casts casts;

  Translator(Transforms.Scope scope, Casts casts) {
    this(scope, casts, new Work());
  }

  private Translator(Transforms.Scope scope, Casts casts, Work work) {
    this.scope = scope;
    this.casts = casts;
    this.work = work;
  }

  /** For a part that DuckDB only works out where {@code condition} is true. */
  private Translator where(String condition) {
    return new Translator(scope, casts.where(condition), work);
  }

  Value value(Expr expression) {
    if (++work.steps > MOST_STEPS || ++work.depth > DEEPEST) {
      throw new SpecException("It has too many parts. Simplify it.");
    }
    Value value = translate(expression);
    work.depth--;
    return value;
  }

  private Value translate(Expr expression) {
    if (expression instanceof Expr.Text text) {
      return new Value(literal(text.text()), DuckType.VARCHAR);
    } else if (expression instanceof Expr.Numeral numeral) {
      return number(numeral.text());
    } else if (expression instanceof Expr.Name name) {
      return scope.value(name.name());
    } else if (expression instanceof Expr.Cast cast) {
      return (cast.orNull() ? casts.orNull() : casts).to(cast.type(), unconverted(cast.operand()));
    }
    return call((Expr.Call) expression);
  }

  /** A field whose type is only a guess from a sample is best converted from its text. */
  Value unconverted(Expr expression) {
    return expression instanceof Expr.Name name
        ? scope.text(name.name()).orElseGet(() -> value(name))
        : value(expression);
  }

  String text(Expr expression) {
    return casts.to(DuckType.VARCHAR, unconverted(expression)).sql();
  }

  String as(DuckType type, Expr expression) {
    return casts.to(type, value(expression)).sql();
  }

  private static Value number(String text) {
    if (text.matches(".*[eE].*")) {
      if (Double.isInfinite(Double.parseDouble(text))) {
        throw Transforms.untranslatable("The number " + quote(text));
      }
      return Casts.cast(DuckType.DOUBLE, "'" + text + "'");
    }
    BigDecimal number = new BigDecimal(text);
    int precision = Math.max(number.precision(), number.scale());
    if (precision > DuckType.MOST_DIGITS) {
      throw Transforms.untranslatable("The number " + quote(text));
    }
    int bits = number.scale() > 0 ? Long.SIZE : number.unscaledValue().bitLength();
    DuckType type =
        bits < Integer.SIZE
            ? DuckType.INTEGER
            : bits < Long.SIZE ? DuckType.BIGINT : DuckType.decimal(precision, number.scale());
    return new Value(
        number.signum() < 0 ? "(" + number.toPlainString() + ")" : number.toPlainString(), type);
  }

  private Value call(Expr.Call call) {
    Arguments args = new Arguments(call, this);
    return switch (call.name()) {
      case "null" -> Value.nullOf(DuckType.NULL);
      case "true", "false" -> new Value(call.name().toUpperCase(Locale.ROOT), DuckType.BOOLEAN);
      case "and", "or" -> logic(call);
      case "not" -> test("NOT " + as(DuckType.BOOLEAN, args.only()));
      case "is null", "is not null" ->
          test(value(args.only()).sql() + " " + call.name().toUpperCase(Locale.ROOT));
      case "=", "<>", "<", "<=", ">", ">=" -> compare(call.name(), args.get(0), args.get(1));
      case "+", "-", "*", "/" -> arithmetic(call.name(), value(args.get(0)), value(args.get(1)));
      case "case" -> choice(call.arguments());
      case "if" -> choice(args.count(3, 3));
      case "nullif" ->
          choice(List.of(new Expr.Call("=", args.count(2, 2)), Expr.NULL, args.get(0)));
      case "coalesce", "ifnull" -> coalesce(args.count(1, Integer.MAX_VALUE));
      case "list_value" -> list(args.count(1, Integer.MAX_VALUE));
      case "strptime", "try_strptime", "to_timestamp", "epoch_ms" -> TimeFunctions.call(args);
      case "like",
          "ilike",
          "regexp_matches",
          "regexp_full_match",
          "regexp_extract",
          "regexp_replace" ->
          RegexFunctions.call(args);
      default -> TextFunctions.call(args);
    };
  }

  static Value test(String sql) {
    return new Value("(" + sql + ")", DuckType.BOOLEAN);
  }

  private Value logic(Expr.Call call) {
    String undecided = call.name().equals("and") ? " IS NOT FALSE" : " IS NOT TRUE";
    String operator = " " + call.name().toUpperCase(Locale.ROOT) + " ";
    String sql = as(DuckType.BOOLEAN, call.arguments().get(0));
    for (Expr operand : call.arguments().subList(1, call.arguments().size())) {
      sql += operator + where("(" + sql + ")" + undecided).as(DuckType.BOOLEAN, operand);
    }
    return test(sql);
  }

  private Value compare(String operator, Expr left, Expr right) {
    List<Value> values = List.of(value(left), value(right));
    DuckType type = Casts.common(values);
    if (type.array()) {
      throw Transforms.untranslatable("The comparison of lists");
    }
    // Flink compares numbers of different types exactly.
    return test(
        values.stream()
            .map(value -> value.type().isExact() && type.isExact() ? value : casts.to(type, value))
            .map(Value::sql)
            .collect(joining(" " + operator + " ")));
  }

  /** Whole numbers are worked out in a type that is wide enough, because Flink's wrap around. */
  private Value arithmetic(String operator, Value left, Value right) {
    DuckType a = left.type();
    DuckType b = right.type();
    if (!a.isNumber() || !b.isNumber()) {
      throw Transforms.untranslatable(
          "The operator %s between %s and %s".formatted(operator, a, b));
    }
    if (operator.equals("/") || !a.isExact() || !b.isExact()) {
      DuckType type =
          a.isExact() && b.isExact() ? DuckType.DOUBLE : Casts.common(List.of(left, right));
      return new Value(
          "(%s %s %s)".formatted(casts.to(type, left).sql(), operator, casts.to(type, right).sql()),
          type);
    }
    boolean product = operator.equals("*");
    int scale = product ? a.scale() + b.scale() : Math.max(a.scale(), b.scale());
    int digits = product ? a.digits() + b.digits() : Math.max(a.digits(), b.digits()) + 1;
    if (digits + scale > DuckType.MOST_DIGITS) {
      throw Transforms.untranslatable("A result of more than " + DuckType.MOST_DIGITS + " digits");
    }
    boolean whole = a.is(Kind.INTEGER) && b.is(Kind.INTEGER);
    if (whole && digits < DuckType.BIGINT.digits()) {
      return new Value(
          "(CAST(%s AS BIGINT) %s %s)".formatted(left.sql(), operator, right.sql()),
          DuckType.BIGINT);
    }
    String first =
        Casts.cast(DuckType.decimal(a.digits() + a.scale(), a.scale()), left.sql()).sql();
    Value result =
        Casts.cast(
            DuckType.decimal(digits + scale, scale), first + " " + operator + " " + right.sql());
    return whole && a.digits() < 20 && b.digits() < 20 ? casts.to(DuckType.BIGINT, result) : result;
  }

  /** The parts are conditions and results by turns, then the ELSE. */
  private Value choice(List<Expr> parts) {
    List<String> conditions = new ArrayList<>();
    List<Translator> branches = new ArrayList<>();
    List<Value> results = new ArrayList<>();
    Translator rest = this;
    for (int i = 0; i < parts.size() - 1; i += 2) {
      String condition = rest.as(DuckType.BOOLEAN, parts.get(i));
      Translator branch = rest.where(condition);
      conditions.add(condition);
      branches.add(branch);
      results.add(branch.value(parts.get(i + 1)));
      rest = rest.where(condition + " IS NOT TRUE");
    }
    results.add(rest.value(parts.get(parts.size() - 1)));
    DuckType type = Casts.common(results);
    StringBuilder sql = new StringBuilder("CASE");
    for (int i = 0; i < conditions.size(); i++) {
      sql.append(
          " WHEN %s THEN %s"
              .formatted(conditions.get(i), branches.get(i).casts.to(type, results.get(i)).sql()));
    }
    Value otherwise = results.get(conditions.size());
    sql.append(
        otherwise.type().is(Kind.NULL) ? "" : " ELSE " + rest.casts.to(type, otherwise).sql());
    return new Value(sql + " END", type);
  }

  private Value coalesce(List<Expr> operands) {
    List<Translator> turns = new ArrayList<>(List.of(this));
    List<Value> values = new ArrayList<>();
    for (Expr operand : operands) {
      Translator turn = turns.get(values.size());
      values.add(turn.value(operand));
      turns.add(turn.where(values.get(values.size() - 1).sql() + " IS NULL"));
    }
    DuckType type = Casts.common(values);
    return new Value(
        IntStream.range(0, values.size())
            .mapToObj(i -> turns.get(i).casts.to(type, values.get(i)).sql())
            .collect(joining(", ", "COALESCE(", ")")),
        type);
  }

  private Value list(List<Expr> items) {
    List<Value> values = items.stream().map(this::value).toList();
    DuckType common = Casts.common(values);
    if (common.array()) {
      throw Transforms.untranslatable("A list of lists");
    }
    DuckType type =
        common.is(Kind.NULL) ? DuckType.VARCHAR : common.isNarrow() ? DuckType.INTEGER : common;
    return new Value(
        values.stream()
            .map(value -> casts.to(type, value).sql())
            .collect(joining(", ", "ARRAY[", "]")),
        type.asArray());
  }
}
