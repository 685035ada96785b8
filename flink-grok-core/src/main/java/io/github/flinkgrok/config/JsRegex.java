package io.github.flinkgrok.config;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.SpecException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites a JavaScript regex, as Cribl's files hold them, in the regex dialect. */
final class JsRegex {
  private static final Pattern LITERAL = Pattern.compile("(?s)/(.*)/([a-z]*)");
  private static final Pattern COUNT = Pattern.compile("\\{\\d+(?:,\\d*)?}");

  private JsRegex() {}

  /** Takes {@code /body/flags}, or a bare body. */
  static String translate(String written) {
    Matcher literal = LITERAL.matcher(written.strip());
    if (!literal.matches()) {
      return body(written);
    }
    String flags = literal.group(2).replaceAll("[gud]", "");
    if (!flags.matches("[ims]*")) {
      throw new SpecException("The flags of the regex " + quote(written) + " are not supported.");
    }
    return (flags.isEmpty() ? "" : "(?" + flags + ")") + body(literal.group(1));
  }

  /** Escapes what is plain text in JavaScript, but syntax in Java. */
  private static String body(String js) {
    StringBuilder out = new StringBuilder();
    boolean inClass = false;
    for (int i = 0; i < js.length(); i++) {
      char c = js.charAt(i);
      if (c == '\\' && i + 1 < js.length()) {
        int end = escapeEnd(js, i);
        String escape = js.substring(i, end);
        out.append(escape.equals("\\0") ? "\\x00" : escape.equals("\\v") ? "\\x0B" : escape);
        i = end - 1;
      } else if (!inClass && js.startsWith("[^]", i)) {
        out.append("[\\s\\S]");
        i += 2;
      } else if (!inClass && js.startsWith("[]", i)) {
        out.append("(?!)");
        i++;
      } else {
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

  private static int escapeEnd(String js, int backslash) {
    boolean property = js.regionMatches(true, backslash, "\\p{", 0, 3);
    return Math.max(backslash + 2, property ? js.indexOf('}', backslash) + 1 : 0);
  }
}
