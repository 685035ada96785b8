package io.github.flinkgrok.convert.source;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A cursor over the tokens of Drill's or DuckDB's SQL. */
public final class SqlTokens {
  // The loops are possessive, so that they need no stack.
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<blank>\\s++|--.*+|(?s:/\\*.*?\\*/))"
              + "|'(?:[^']++|'')*+'|\"(?:[^\"]++|\"\")*+\"|`(?:[^`]++|``)*+`"
              + "|(?:\\d++(?:\\.\\d*+)?|\\.\\d++)(?:[eE][+-]?\\d++)?|[\\p{L}_][\\p{L}\\p{N}_$]*+"
              + "|\\|\\||::|<>|[<>!=]=|->>?|//|/\\*|(?s:.)");

  private record Token(String text, Line line) {}

  private final List<Token> tokens = new ArrayList<>();
  private final String advice;
  private int next;

  /**
   * @param advice what to write instead of a token that is not expected
   */
  public SqlTokens(String sql, Line first, String advice) {
    this.advice = advice;
    int number = first.number();
    for (Matcher token = TOKEN.matcher(sql); token.find(); ) {
      Line line = new Line(first.file(), number);
      if (token.group().equals("/*")) {
        throw line.refuse("The comment here is never closed", "Close it");
      } else if (token.group("blank") == null) {
        tokens.add(new Token(token.group(), line));
      }
      number += (int) token.group().chars().filter(c -> c == '\n').count();
    }
    tokens.add(new Token("", tokens.isEmpty() ? first : tokens.get(tokens.size() - 1).line));
  }

  /** The next token as it was written; empty at the end. */
  public String peek() {
    return tokens.get(next).text;
  }

  public Line line() {
    return tokens.get(next).line;
  }

  public boolean atEnd() {
    return peek().isEmpty();
  }

  /** Takes these tokens, in any letter case, if all of them are next. */
  public boolean take(String... wanted) {
    for (int i = 0; i < wanted.length; i++) {
      if (!tokens.get(next + i).text.equalsIgnoreCase(wanted[i])) {
        return false;
      }
    }
    next += wanted.length;
    return true;
  }

  public void expect(String... wanted) {
    for (String token : wanted) {
      if (!take(token)) {
        throw unexpected();
      }
    }
  }

  public boolean seesString() {
    return peek().length() > 1 && peek().startsWith("'");
  }

  public boolean seesNumber() {
    return peek().matches("\\.?\\d.*");
  }

  public String string() {
    return next(seesString());
  }

  public String number() {
    return next(seesNumber());
  }

  /** The numbers in brackets after a type's name, if there are any. */
  public List<String> sizes() {
    return take("(") ? list(this::number, ")") : List.of();
  }

  /** One or more items with commas between them, and then {@code close}. */
  public <T> List<T> list(Supplier<T> item, String close) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (take(","));
    expect(close);
    return items;
  }

  /** Goes to the semicolon that ends this statement. */
  public void skipStatement() {
    while (!atEnd() && !peek().equals(";")) {
      next++;
    }
  }

  /** Goes to the end of this item of a list of columns, where {@code <} is a bracket. */
  public void skipItem() {
    for (int depth = 0; !atEnd() && (depth > 0 || !peek().matches("[,);]")); next++) {
      if (peek().matches("[(<{]")) {
        depth++;
      } else if (peek().matches("[)>}]")) {
        depth--;
      }
    }
  }

  /** A word, or a name in double quotes or backticks. */
  public String name() {
    return next(peek().matches("(?s)[\\p{L}_].*|[\"`].+"));
  }

  private String next(boolean expected) {
    if (!expected) {
      throw unexpected();
    }
    String token = tokens.get(next++).text;
    String mark = token.substring(0, 1);
    return "'\"`".contains(mark)
        ? token.substring(1, token.length() - 1).replace(mark + mark, mark)
        : token;
  }

  public SpecException unexpected() {
    String problem =
        atEnd()
            ? "The SQL ends too early"
            : peek().matches("['\"`]")
                ? "A quote is never closed"
                : quote(peek()) + " is not supported here";
    return line().refuse(problem, advice);
  }
}
