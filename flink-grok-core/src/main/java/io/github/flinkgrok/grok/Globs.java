package io.github.flinkgrok.grok;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import io.github.flinkgrok.regex.Matcher;
import io.github.flinkgrok.regex.Outcome;
import java.util.List;
import java.util.StringJoiner;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Matches names against globs. Names come from events and from folders, so the globs run on the
 * matcher that no text can stall. One thread may use it at a time.
 */
@Internal
public final class Globs {
  private final @Nullable Matcher matcher;

  /**
   * Globs for the names of fields. Only {@code *} and {@code ?} are special, so {@code city[1]} is
   * a name. The first glob that fits decides, and one that begins with {@code !} leaves a name out.
   *
   * @param globs null to match every name
   */
  public Globs(@Nullable List<String> globs) {
    matcher = globs == null ? null : compile(firstThatFits(globs));
  }

  private Globs(String regex) {
    matcher = compile(regex);
  }

  /**
   * A shell's glob for one file name, which also has sets and alternatives in braces.
   *
   * @throws IllegalArgumentException with the cause, if it is no glob
   */
  public static Globs ofFileName(String glob) {
    StringBuilder regex = new StringBuilder();
    int openBraces = 0;
    for (int i = 0; i < glob.length(); i = glob.offsetByCodePoints(i, 1)) {
      int next = glob.codePointAt(i);
      if (next == '[') {
        int close = glob.indexOf(']', i);
        if (close < 0) {
          throw new IllegalArgumentException("a '[' is not closed");
        }
        regex.append(set(glob.substring(i + 1, close)));
        i = close;
      } else if (next == '{') {
        openBraces++;
        regex.append("(?:");
      } else if (next == '}' && openBraces > 0) {
        openBraces--;
        regex.append(')');
      } else {
        regex.append(next == ',' && openBraces > 0 ? "|" : wildcardOrLiteral(next));
      }
    }
    if (openBraces > 0) {
      throw new IllegalArgumentException("a '{' is not closed");
    }
    return new Globs(regex.toString());
  }

  public boolean match(String name) {
    if (matcher == null) {
      return true;
    }
    byte[] bytes = name.getBytes(UTF_8);
    return matcher.search(bytes, 0, bytes.length, 0) == Outcome.MATCH;
  }

  /** {@code a*, !*x, *} becomes {@code a.*|(?!.*x\z).*}. */
  private static String firstThatFits(List<String> globs) {
    StringJoiner ways = new StringJoiner("|").setEmptyValue("(?!)");
    StringBuilder leftOut = new StringBuilder();
    for (String glob : globs) {
      if (glob.startsWith("!")) {
        leftOut.append("(?!").append(regex(glob.substring(1))).append("\\z)");
      } else {
        ways.add(leftOut + regex(glob));
      }
    }
    return ways.toString();
  }

  private static String regex(String glob) {
    return glob.codePoints().mapToObj(Globs::wildcardOrLiteral).collect(joining());
  }

  private static String set(String members) {
    boolean negated = members.startsWith("!");
    return members
        .substring(negated ? 1 : 0)
        .codePoints()
        .mapToObj(c -> c == '-' ? "-" : literal(c))
        .collect(joining("", negated ? "[^" : "[", "]"));
  }

  private static String wildcardOrLiteral(int codePoint) {
    return codePoint == '*' ? ".*" : codePoint == '?' ? "." : literal(codePoint);
  }

  private static String literal(int codePoint) {
    return "\\x{" + Integer.toHexString(codePoint) + "}";
  }

  private static Matcher compile(String regex) {
    return ExpressionSpec.of(
            Dialect.REGEX, "(?s:" + regex + ")", PatternLibrary.EMPTY, Extent.WHOLE)
        .compile()
        .matcher();
  }
}
