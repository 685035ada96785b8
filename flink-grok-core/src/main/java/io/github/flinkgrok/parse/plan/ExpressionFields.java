package io.github.flinkgrok.parse.plan;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.grok.Expression;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.regex.Dialect;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.annotation.Internal;

/**
 * What one expression's groups mean.
 *
 * @param captures those that are fields
 * @param pairs those that give a field's name and value
 * @param groups how many are also the fields {@code field_0}, {@code field_1}, ...
 * @param maxExec how many matches are taken from an event
 */
@Internal
public record ExpressionFields(
    Expression expression, List<Capture> captures, List<Pair> pairs, int groups, int maxExec) {
  private static final int MAX_EXEC_WITH_PAIRS = 100;
  private static final Pattern HALF_OF_PAIR =
      Pattern.compile("_(?:(NAME|KEY)|VALUE|VAL)_(\\d+(?:\\[\\d+])?)");

  public record Pair(Capture name, Capture value) {}

  static List<ExpressionFields> of(ExtractionSpec spec) {
    List<ExpressionFields> all = spec.expressions().stream().map(each -> of(each, spec)).toList();
    if (spec.nameTemplate() != null && all.stream().allMatch(each -> each.pairs.isEmpty())) {
      throw new SpecException(
          "Option 'grok.field-name-template' is for names from _NAME_n groups, but no expression"
              + " has one.");
    }
    return all;
  }

  private static ExpressionFields of(ExpressionSpec source, ExtractionSpec spec) {
    Expression expression = source.compile();
    List<Capture> captures = new ArrayList<>();
    Map<String, Capture> names = new LinkedHashMap<>();
    Map<String, Capture> values = new LinkedHashMap<>();
    for (Capture capture : expression.captures()) {
      Matcher half = HALF_OF_PAIR.matcher(capture.name());
      if (!half.matches()) {
        captures.add(capture);
      } else if ((half.group(1) != null ? names : values).put(half.group(2), capture) != null) {
        throw new SpecException(
            "The group %s of %s means the same as an earlier one: give each pair its own number."
                .formatted(capture.name(), quote(source.source())));
      }
    }
    List<Pair> pairs = new ArrayList<>();
    names.forEach(
        (number, name) -> {
          Capture value = values.remove(number);
          if (value == null) {
            throw unpaired(name, "_VALUE_" + number, source);
          }
          pairs.add(new Pair(name, value));
        });
    values.forEach(
        (number, value) -> {
          throw unpaired(value, "_NAME_" + number, source);
        });
    int groups = spec.dialect() == Dialect.REGEX ? expression.groupCount() : 0;
    Integer maxExec = spec.maxExec();
    return new ExpressionFields(
        expression,
        captures,
        pairs,
        groups,
        maxExec != null ? maxExec : pairs.isEmpty() ? 1 : MAX_EXEC_WITH_PAIRS);
  }

  private static SpecException unpaired(Capture half, String other, ExpressionSpec source) {
    return new SpecException(
        "The group %s of %s needs a group %s."
            .formatted(half.name(), quote(source.source()), other));
  }

  /** Whether no group has a name, so that columns take them by position. */
  public boolean positional() {
    return captures.isEmpty() && pairs.isEmpty();
  }
}
