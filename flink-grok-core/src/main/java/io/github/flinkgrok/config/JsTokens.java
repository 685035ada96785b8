package io.github.flinkgrok.config;

import static io.github.flinkgrok.event.Messages.quote;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tokens of a JavaScript expression, and a position among them. The last token is empty. */
final class JsTokens {
  // The loops are possessive, so that they need no stack.
  static final Pattern STRING =
      Pattern.compile("'(?:[^'\\\\]|\\\\.)*+'|\"(?:[^\"\\\\]|\\\\.)*+\"|`[^`\\\\$\"]*+`");
  static final Pattern REGEX =
      Pattern.compile("/(?:[^/\\\\\\[]|\\\\.|\\[(?:[^]\\\\]|\\\\.)*+])++/[a-z]*");
  static final Pattern NUMBER =
      Pattern.compile("-?(?:\\d++(?:\\.\\d++)?|\\.\\d++)(?:[eE][+-]?\\d{1,9})?(?![\\w$])");
  static final Pattern NAME = Pattern.compile("[\\p{L}_$][\\p{L}\\p{M}\\w$]*");

  private static final int LONGEST = 10_000;
  private static final Pattern TOKEN =
      Pattern.compile(
          "%s|%s|%s|%s|\\w+|[=!]==?|[<>]=|&&|\\|\\||\\S".formatted(STRING, REGEX, NUMBER, NAME));
  private static final Pattern ESCAPE = Pattern.compile("\\\\.");
  private static final JsonMapper STRINGS =
      JsonMapper.builder()
          .enable(
              JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .enable(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
          .build();

  private final List<String> tokens = new ArrayList<>();
  private int position;

  JsTokens(String text) {
    if (text.length() > LONGEST) {
      throw new SpecException("An expression is longer than " + LONGEST + " characters.");
    }
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      tokens.add(token.group());
    }
  }

  String peek() {
    return peek(0);
  }

  String peek(int ahead) {
    return position + ahead < tokens.size() ? tokens.get(position + ahead) : "";
  }

  boolean isAt(Pattern kind) {
    return kind.matcher(peek()).matches();
  }

  String next() {
    String token = peek();
    position++;
    return token;
  }

  /** Moves past the next token if it is this one. */
  boolean take(String token) {
    boolean found = peek().equals(token);
    position += found ? 1 : 0;
    return found;
  }

  /** The string literal for a text. */
  static String quoted(String text) {
    return new TextNode(text).toString();
  }

  /** The value of a string literal. */
  static String unquote(String literal) {
    if (literal.startsWith("`")) {
      return literal.substring(1, literal.length() - 1);
    }
    String json =
        ESCAPE.matcher(literal).replaceAll(js -> Matcher.quoteReplacement(jsonEscape(js.group())));
    try {
      return STRINGS.readValue(json, String.class);
    } catch (JsonProcessingException e) {
      throw new SpecException("The string " + quote(literal) + " has a bad escape.", e);
    }
  }

  /** JSON lacks three of JavaScript's escapes. */
  private static String jsonEscape(String js) {
    return switch (js) {
      case "\\x" -> "\\u00";
      case "\\0" -> "\\u0000";
      case "\\v" -> "\\u000b";
      default -> js;
    };
  }
}
