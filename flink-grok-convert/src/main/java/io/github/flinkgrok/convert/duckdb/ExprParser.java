package io.github.flinkgrok.convert.duckdb;

import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.convert.source.SourceFile;
import io.github.flinkgrok.convert.source.SqlTokens;
import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** Reads a scalar expression, with DuckDB's precedence of operators. */
final class ExprParser {
  private static final int LONGEST = 10_000;

  private final SqlTokens sql;
  private int depth;

  private ExprParser(SqlTokens sql) {
    this.sql = sql;
  }

  static Expr parse(String text, Line line) {
    if (text.length() > LONGEST) {
      throw new SpecException("It is longer than " + LONGEST + " characters. Simplify it.");
    }
    SqlTokens sql = new SqlTokens(text, line, Transforms.BY_HAND);
    Expr expression = new ExprParser(sql).or();
    if (!sql.atEnd()) {
      throw sql.unexpected();
    }
    return expression;
  }

  private Expr or() {
    return series("or", () -> series("and", this::not));
  }

  /** One call for a whole run of an associative operator, so that a long run is not a deep tree. */
  private Expr series(String operator, Supplier<Expr> operand) {
    List<Expr> operands = new ArrayList<>();
    do {
      operands.add(operand.get());
    } while (sql.take(operator));
    return operands.size() == 1 ? operands.get(0) : new Expr.Call(operator, operands);
  }

  private Expr not() {
    if (sql.take("not")) {
      return Expr.call("not", nested(this::not));
    }
    Expr left = comparison();
    if (sql.take("is")) {
      boolean negated = sql.take("not");
      sql.expect("null");
      return Expr.call(negated ? "is not null" : "is null", left);
    }
    return left;
  }

  private Expr comparison() {
    Expr left = membership();
    for (String operator : List.of("=", "==", "<>", "!=", "<", "<=", ">", ">=")) {
      if (sql.take(operator)) {
        return Expr.call(operator.replace("==", "=").replace("!=", "<>"), left, membership());
      }
    }
    return left;
  }

  private Expr membership() {
    Expr left = concatenation();
    boolean negated = sql.take("not");
    Expr test;
    if (sql.take("in", "(")) {
      test =
          new Expr.Call("or", list(")").stream().map(item -> Expr.call("=", left, item)).toList());
    } else if (sql.take("between")) {
      Expr low = concatenation();
      sql.expect("and");
      test = Expr.call("and", Expr.call(">=", left, low), Expr.call("<=", left, concatenation()));
    } else if (sql.take("like")) {
      test = Expr.call("like", left, concatenation());
    } else if (sql.take("ilike")) {
      test = Expr.call("ilike", left, concatenation());
    } else if (negated) {
      throw sql.unexpected();
    } else {
      return left;
    }
    return negated ? Expr.call("not", test) : test;
  }

  private Expr concatenation() {
    return series("||", () -> binary("+", "-", () -> binary("*", "/", this::unary)));
  }

  private Expr binary(String one, String other, Supplier<Expr> operand) {
    Expr left = operand.get();
    for (String next = sql.peek(); sql.take(one) || sql.take(other); next = sql.peek()) {
      left = Expr.call(next, left, operand.get());
    }
    return left;
  }

  private Expr unary() {
    if (sql.take("-")) {
      Expr operand = nested(this::unary);
      return operand instanceof Expr.Numeral number && !number.text().startsWith("-")
          ? new Expr.Numeral("-" + number.text())
          : Expr.call("-", new Expr.Numeral("0"), operand);
    }
    Expr value = nested(this::primary);
    while (sql.take("::")) {
      value = new Expr.Cast(value, type(), false);
    }
    return value;
  }

  private Expr nested(Supplier<Expr> part) {
    if (++depth > SourceFile.DEEPEST) {
      throw new SpecException("It nests more than " + SourceFile.DEEPEST + " deep. Simplify it.");
    }
    Expr expression = part.get();
    depth--;
    return expression;
  }

  private Expr primary() {
    if (sql.seesString()) {
      return new Expr.Text(sql.string());
    } else if (sql.seesNumber()) {
      return new Expr.Numeral(sql.number());
    } else if (sql.take("(")) {
      return closed(or());
    } else if (sql.take("[") || sql.take("array", "[")) {
      return new Expr.Call("list_value", list("]"));
    } else if (sql.take("case")) {
      return choice();
    } else if (sql.peek().matches("(?i)null|true|false")) {
      return Expr.call(sql.name().toLowerCase(Locale.ROOT));
    } else if (sql.peek().matches("(?i)select|interval|current_\\w+")) {
      throw sql.unexpected();
    }
    String name = sql.name();
    if (sql.take("(")) {
      return function(name.toLowerCase(Locale.ROOT));
    } else if (sql.seesString()) {
      return new Expr.Cast(new Expr.Text(sql.string()), DuckType.parse(name), false);
    }
    StringBuilder path = new StringBuilder(name);
    while (sql.take(".")) {
      path.append('.').append(sql.name());
    }
    return new Expr.Name(path.toString());
  }

  private Expr function(String name) {
    if (name.equals("cast") || name.equals("try_cast")) {
      Expr operand = or();
      sql.expect("as");
      return closed(new Expr.Cast(operand, type(), name.equals("try_cast")));
    } else if (name.equals("position")) {
      Expr part = concatenation();
      sql.expect("in");
      return closed(Expr.call("strpos", concatenation(), part));
    }
    return new Expr.Call(name, sql.take(")") ? List.of() : list(")"));
  }

  /** Conditions and results by turns, then the ELSE. */
  private Expr choice() {
    Expr subject = sql.peek().equalsIgnoreCase("when") ? null : or();
    List<Expr> parts = new ArrayList<>();
    sql.expect("when");
    do {
      parts.add(subject == null ? or() : Expr.call("=", subject, or()));
      sql.expect("then");
      parts.add(or());
    } while (sql.take("when"));
    parts.add(sql.take("else") ? or() : Expr.NULL);
    sql.expect("end");
    return new Expr.Call("case", parts);
  }

  private DuckType type() {
    String name = sql.name();
    sql.take("precision");
    List<String> sizes = sql.sizes();
    String size = sizes.isEmpty() ? "" : "(" + String.join(",", sizes) + ")";
    return DuckType.parse(name + size + (sql.take("[", "]") ? "[]" : ""));
  }

  private List<Expr> list(String close) {
    return sql.list(this::or, close);
  }

  private Expr closed(Expr expression) {
    sql.expect(")");
    return expression;
  }
}
