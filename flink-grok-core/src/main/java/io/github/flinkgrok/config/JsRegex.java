package io.github.flinkgrok.config;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.SpecException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.annotation.Internal;

/** Rewrites a JavaScript regex, as Cribl's files hold them, in the regex dialect. */
@Internal
public final class JsRegex {
  private static final Pattern LITERAL = Pattern.compile("(?s)/(.*)/([a-z]*)");
  private static final Pattern LEADING_FLAGS = Pattern.compile("\\(\\?([ims]+)\\)");
  private static final Pattern COUNT = Pattern.compile("\\{\\d+(?:,\\d*)?}");
  private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(?:[pPu]\\{[^}]*}|c[a-zA-Z]|.)");
  private static final Pattern ESCAPE_OR_SLASH = Pattern.compile("\\\\.|/");
  private static final Pattern NAME = Pattern.compile("(?:\\(\\?|\\\\k)<[^=!<>][^<>]*+>");
  private static final String SPACE = "\\p{Z}\\uFEFF\\s";

  private JsRegex() {}

  /** Takes {@code /body/flags}, or a bare body. */
  public static String translate(String written) {
    Matcher literal = LITERAL.matcher(written.strip());
    String body = literal.matches() ? literal.group(1) : written;
    String flags = literal.matches() ? literal.group(2).replaceAll("[gud]", "") : "";
    if (!flags.matches("[ims]*")) {
      throw new SpecException(
          "The flags of the regex " + quote(written) + " are not supported. Use g, i, m, s or u.");
    }
    Matcher leading = LEADING_FLAGS.matcher(body);
    if (leading.lookingAt()) {
      flags += leading.group(1);
      body = body.substring(leading.end());
    }
    String ours =
        (flags.isEmpty() ? "" : "(?" + flags.replace("i", "iu") + ")") + body(body, flags);
    if (!ours.equals(body)) {
      check(ours, written);
    }
    return ours;
  }

  /** The literal for a regex that is given as a string: {@code a/b} gives {@code /a\/b/}. */
  static String literal(String body) {
    String escaped =
        ESCAPE_OR_SLASH
            .matcher(body)
            .replaceAll(found -> found.group().equals("/") ? "\\\\/" : "$0");
    return "/" + (escaped.isEmpty() ? "(?:)" : escaped) + "/";
  }

  /** A syntax error shows the rewritten regex, which its author would not recognise. */
  private static void check(String ours, String written) {
    try {
      var unused = CutOptions.regex(ours);
    } catch (SpecException e) {
      throw new SpecException(
          e.getMessage() + "\nThat is " + quote(written) + ", rewritten from JavaScript.", e);
    }
  }

  private static String body(String js, String flags) {
    StringBuilder out = new StringBuilder();
    Matcher escape = ESCAPE.matcher(js);
    Matcher name = NAME.matcher(js);
    boolean inClass = false;
    for (int i = 0; i < js.length(); i++) {
      char c = js.charAt(i);
      if (!inClass && (js.startsWith("[^]", i) || js.startsWith("[\\s\\S]", i))) {
        out.append("[\\s\\S]");
        i = js.indexOf(']', i);
      } else if (!inClass && name.region(i, js.length()).lookingAt()) {
        out.append(name.group());
        i = name.end() - 1;
      } else if (escape.region(i, js.length()).lookingAt()) {
        out.append(escape(escape.group(), inClass));
        i = escape.end() - 1;
      } else if (!inClass && js.startsWith("[]", i)) {
        out.append("(?!)");
        i++;
      } else if (!inClass && c == '.' && !flags.contains("s")) {
        out.append("[^\\n\\r\\u2028\\u2029]");
      } else if (!inClass && c == '$' && !flags.contains("m")) {
        out.append("\\z");
      } else {
        // Plain text in JavaScript, but syntax in Java.
        boolean plain =
            inClass
                ? c == '[' || c == '&'
                : c == '{' && !COUNT.matcher(js).region(i, js.length()).lookingAt();
        out.append(plain ? "\\" : "").append(c);
        inClass = inClass ? c != ']' : c == '[';
      }
    }
    return out.toString();
  }

  /** In JavaScript, white space is Unicode's, and the letters of a word boundary are ASCII's. */
  private static String escape(String js, boolean inClass) {
    char letter = js.charAt(1);
    return switch (letter) {
      case '0' -> "\\x00";
      case 'v' -> "\\x0B";
      case 's' -> inClass ? SPACE : "[" + SPACE + "]";
      case 'S' -> "[^" + SPACE + "]";
      case 'b' -> inClass ? "\\x08" : "(?:(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w))";
      case 'B' -> "(?:(?<=\\w)(?=\\w)|(?<!\\w)(?!\\w))";
      case 'c' -> "\\c" + js.substring(2).toUpperCase(Locale.ROOT);
      case 'u' -> js.length() > 2 ? "\\x" + js.substring(2) : js;
      case 'a', 'e', 'h', 'z', 'A', 'E', 'G', 'H', 'Q', 'R', 'V', 'Z' ->
          throw new SpecException(
              "The escape %s is the letter %s in JavaScript, and something else in other dialects. Write what is meant without it."
                  .formatted(js, letter));
      default -> js;
    };
  }
}
