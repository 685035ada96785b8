package io.github.flinkgrok.breaker.rules;

import io.github.flinkgrok.breaker.settings.Rule;
import java.io.Serializable;
import java.util.Map;
import org.apache.flink.annotation.Internal;

/**
 * A rule of a rule set, and the streams that it is for.
 *
 * @param minRawLength how many of a stream's first characters the condition needs to see
 * @param fields what the condition sees besides {@code _raw} and {@code source}
 */
@Internal
public record RuleChoice(
    Condition condition, int minRawLength, Rule rule, Map<String, String> fields)
    implements Serializable {
  public RuleChoice {
    fields = Map.copyOf(fields);
  }
}
