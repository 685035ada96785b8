package io.github.flinkgrok.cli.suggest.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.grok.Expression;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import io.github.flinkgrok.regex.Matcher;
import io.github.flinkgrok.regex.Outcome;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Writes and tries pieces of grok. */
public final class Grok {
  private record Key(String pattern, Extent extent) {}

  /**
   * Inference tries the same few again and again, and generating their code is most of its work.
   */
  private static final Map<Key, Expression> COMPILED = new ConcurrentHashMap<>();

  private Grok() {}

  public static List<String> fields(String pattern) {
    return compile(pattern, Extent.WHOLE).captures().stream().map(Capture::baseName).toList();
  }

  public static Predicate<String> matchesWhole(String pattern) {
    return matches(pattern, Extent.WHOLE);
  }

  public static Predicate<String> matchesStart(String pattern) {
    return matches(pattern, Extent.PREFIX);
  }

  /** The pattern of a piece of text. */
  public static String literal(String text) {
    return text.replaceAll("[\\\\.\\[\\](){}*+?^$|]", "\\\\$0").replace("\t", "\\t");
  }

  private static Expression compile(String pattern, Extent extent) {
    return COMPILED.computeIfAbsent(
        new Key(pattern, extent),
        key ->
            ExpressionSpec.of(Dialect.GROK, pattern, PatternLibrary.builtIn(), extent).compile());
  }

  private static Predicate<String> matches(String pattern, Extent extent) {
    Matcher matcher = compile(pattern, extent).matcher();
    return text -> {
      byte[] bytes = text.getBytes(UTF_8);
      return matcher.search(bytes, 0, bytes.length, 0) == Outcome.MATCH;
    };
  }
}
