package io.github.flinkgrok.parse.plan;

import io.github.flinkgrok.breaker.rules.Condition;
import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.parse.parsers.ParserSettings;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * One step. If its condition holds, it sets and removes fields, and then reads its source with its
 * expressions or its parser. It has at most one of those two.
 *
 * @param number as the user wrote it, from 1
 * @param when null for always
 * @param source the field that it reads; null for the event's text
 * @param prefix goes before the names of the fields that its expressions or its parser set
 * @param outcome the field that takes whether it matched; null for none
 */
@Internal
public record StepSpec(
    int number,
    @Nullable Condition when,
    Map<String, FieldTemplate> set,
    List<String> remove,
    @Nullable String source,
    ExpressionList expressions,
    @Nullable ParserSettings parser,
    String prefix,
    boolean overwrite,
    boolean continuesOnMiss,
    @Nullable String outcome)
    implements Serializable {
  /** What follows {@code grok.} in the keys of a step. */
  public static String keyPrefix(int number) {
    return number == 1 ? "" : "step." + number + ".";
  }

  /** One of its options, for the start of a message: {@code Option 'grok.step.2.source'}. */
  String option(String key) {
    return "Option " + Messages.quote("grok." + keyPrefix(number) + key);
  }

  /** Whether it has expressions or a parser. */
  public boolean readsText() {
    return parser != null || !expressions.specs().isEmpty();
  }

  /** Whether it only runs expressions, on every event, and rejects those that they miss. */
  public boolean isPlainMatch() {
    return !expressions.specs().isEmpty()
        && when == null
        && set.isEmpty()
        && remove.isEmpty()
        && !continuesOnMiss
        && outcome == null;
  }
}
