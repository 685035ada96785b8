package io.github.flinkgrok.cli.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * One statement of a script, without its semicolon and the comments before it.
 *
 * @param line where it starts, from 1
 * @param column where it starts in that line, from 1
 */
public record Statement(String sql, int line, int column) {
  /** The statement at its own place, so that the positions in Flink's messages are the script's. */
  public String inPlace() {
    return "\n".repeat(line - 1) + " ".repeat(column - 1) + sql;
  }

  /** Cuts a script at each semicolon that is outside quotes, comments and statement sets. */
  public static List<Statement> split(String script) {
    String text = script.startsWith("\uFEFF") ? script.substring(1) : script;
    return new Splitter(text).split();
  }

  private static final class Splitter {
    private static final List<String> START_OF_SET = List.of("STATEMENT", "SET", "BEGIN");
    private static final List<String> OLD_START_OF_SET = List.of("BEGIN", "STATEMENT", "SET");

    private final String text;
    private final List<Statement> statements = new ArrayList<>();

    /** The words and signs of the statement so far, in upper case. */
    private final List<String> tokens = new ArrayList<>();

    private int at;
    private int line = 1;
    private int lineStart;

    Splitter(String text) {
      this.text = text;
    }

    List<Statement> split() {
      for (skipBlanks(); at < text.length(); skipBlanks()) {
        readStatement();
      }
      return statements;
    }

    private void readStatement() {
      int start = at;
      int end = text.length();
      int firstLine = line;
      int column = at - lineStart + 1;
      boolean inSet = false;
      String opening = "";
      tokens.clear();
      for (; at < text.length(); skipBlanks()) {
        String token = readToken();
        if (token.equals(";") && tokens.equals(OLD_START_OF_SET)) {
          // The SQL client's own spelling, which the planner does not run.
          opening = "EXECUTE STATEMENT SET BEGIN" + "\n".repeat(line - firstLine);
          start = at;
          inSet = true;
        } else if (token.equals(";") && (!inSet || endsWith(List.of(";", "END")))) {
          end = at - 1;
          break;
        }
        tokens.add(token);
        inSet |= endsWith(START_OF_SET);
      }
      if (!tokens.isEmpty()) {
        statements.add(new Statement(opening + text.substring(start, end), firstLine, column));
      }
    }

    private boolean endsWith(List<String> last) {
      return tokens.subList(Math.max(0, tokens.size() - last.size()), tokens.size()).equals(last);
    }

    /** A doubled quote reads as two tokens, which comes to the same. */
    private String readToken() {
      int start = at;
      char first = text.charAt(at);
      advance();
      if (first == '\'' || first == '"' || first == '`') {
        skipPast(String.valueOf(first), "quote");
      } else if (Character.isJavaIdentifierPart(first)) {
        while (at < text.length() && Character.isJavaIdentifierPart(text.charAt(at))) {
          advance();
        }
      }
      return text.substring(start, at).toUpperCase(Locale.ROOT);
    }

    private void skipBlanks() {
      while (at < text.length()) {
        if (Character.isWhitespace(text.charAt(at))) {
          advance();
        } else if (text.startsWith("--", at) || text.startsWith("//", at)) {
          while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
            advance();
          }
        } else if (text.startsWith("/*", at)) {
          at += 2;
          skipPast("*/", "comment");
        } else {
          return;
        }
      }
    }

    private void skipPast(String closer, String what) {
      int found = text.indexOf(closer, at);
      if (found < 0) {
        throw StatementFailure.mistake(line, "The " + what + " that opens here is never closed.");
      }
      while (at < found + closer.length()) {
        advance();
      }
    }

    private void advance() {
      char c = text.charAt(at++);
      if (c == '\n' || (c == '\r' && !text.startsWith("\n", at))) {
        line++;
        lineStart = at;
      }
    }
  }
}
