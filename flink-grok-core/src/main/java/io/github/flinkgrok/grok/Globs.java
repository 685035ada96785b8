package io.github.flinkgrok.grok;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import io.github.flinkgrok.regex.Matcher;
import io.github.flinkgrok.regex.Outcome;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * The globs of {@code map-fields}. Names come from events, so they are matched by the matcher that
 * no text can stall. Brackets are literal, as in {@code city[1]}.
 */
@Internal
public final class Globs {
  private final @Nullable Matcher matcher;

  /**
   * @param globs null to match every name
   */
  public Globs(@Nullable List<String> globs) {
    if (globs == null) {
      matcher = null;
    } else {
      String regex = globs.stream().map(Globs::regex).collect(joining("|", "(?s:", ")"));
      matcher =
          ExpressionSpec.of(Dialect.REGEX, regex, PatternLibrary.EMPTY, Extent.WHOLE)
              .compile()
              .matcher();
    }
  }

  public boolean match(String name) {
    if (matcher == null) {
      return true;
    }
    byte[] bytes = name.getBytes(UTF_8);
    return matcher.search(bytes, 0, bytes.length, 0) == Outcome.MATCH;
  }

  private static String regex(String glob) {
    return glob.codePoints()
        .mapToObj(c -> c == '*' ? ".*" : c == '?' ? "." : "\\x{" + Integer.toHexString(c) + "}")
        .collect(joining());
  }
}
