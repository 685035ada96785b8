package io.github.flinkgrok.regex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.Explainer;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import java.util.List;
import java.util.Map;

/**
 * Input: an expression, a tilde, and a text. It is refused cleanly, or both engines agree on it.
 */
public final class ExpressionFuzz {
  private static final PatternLibrary LIBRARY =
      PatternLibrary.EMPTY.withDefinitions(Map.of("A", "a+|b", "B", "(?<n>%{A})?c"));

  private ExpressionFuzz() {}

  public static void run(Dialect dialect, byte[] input) {
    String[] parts = new String(input, UTF_8).split("~", 2);
    ExpressionSpec spec;
    try {
      spec = ExpressionSpec.of(dialect, parts[0], LIBRARY, Extent.ANYWHERE);
    } catch (SpecException refused) {
      return;
    }
    String text = parts.length > 1 ? parts[1] : "abc 12";
    List<Integer> compiled = Searches.offsets(Regex.compile(spec.tree(), Extent.ANYWHERE), text, 0);
    List<Integer> plain =
        Searches.offsets(new Regex(spec.tree(), Extent.ANYWHERE, false, false), text, 0);
    if (compiled != null && plain != null) {
      assertThat(compiled).isEqualTo(plain);
      assertThat(new Explainer(List.of(spec)).explain(text).summary()).doesNotContain("\n");
    }
  }
}
