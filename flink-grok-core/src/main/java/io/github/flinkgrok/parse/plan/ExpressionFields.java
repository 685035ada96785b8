package io.github.flinkgrok.parse.plan;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.grok.Expression;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.regex.Dialect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.flink.annotation.Internal;

/**
 * What one expression's groups mean.
 *
 * @param captures those that are fields, by the field's name
 * @param joins the fields that dissect joins from several groups, with those groups in order
 * @param pairs those that give a field's name and value
 * @param groupFields the fields {@code field_0}, {@code field_1}, ... of a regex's groups
 * @param maxExec how many matches are taken from an event
 */
@Internal
public record ExpressionFields(
    Expression expression,
    Map<String, Capture> captures,
    Map<String, List<Integer>> joins,
    List<Pair> pairs,
    List<String> groupFields,
    int maxExec) {

  private static final Pattern HALF_OF_PAIR =
      Pattern.compile("_(?:(NAME|KEY)|VALUE|VAL)_(\\d+(?:\\[\\d+])?)");

  public record Pair(Capture name, Capture value) {}

  static List<ExpressionFields> of(StepSpec step) {
    List<ExpressionFields> all =
        step.expressions().specs().stream().map(each -> of(each, step)).toList();
    if (step.expressions().nameTemplate() != null
        && all.stream().allMatch(each -> each.pairs.isEmpty())) {
      throw new SpecException(
          step.option("field-name-template")
              + " is for names from _NAME_n groups, but no expression has one.");
    }
    return all;
  }

  private static ExpressionFields of(ExpressionSpec source, StepSpec step) {
    Expression expression = source.compile();
    Map<String, List<Integer>> joins = new LinkedHashMap<>();
    expression.appended().forEach((name, groups) -> joins.put(step.prefix() + name, groups));
    Map<String, Capture> captures = new LinkedHashMap<>();
    Map<String, Capture> names = new LinkedHashMap<>();
    Map<String, Capture> values = new LinkedHashMap<>();
    for (Capture capture : expression.captures()) {
      Matcher half = HALF_OF_PAIR.matcher(capture.name());
      if (!half.matches()) {
        if (!joins.containsKey(step.prefix() + capture.baseName())) {
          captures.put(step.prefix() + capture.name(), capture);
        }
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
    List<String> groupFields =
        IntStream.range(0, source.dialect() == Dialect.REGEX ? expression.groupCount() : 0)
            .mapToObj(i -> step.prefix() + Capture.positionalName(i))
            .toList();
    boolean repeats = !pairs.isEmpty() && source.dialect() != Dialect.DISSECT;
    int maxExec =
        Objects.requireNonNullElse(step.expressions().maxExec(), repeats ? Integer.MAX_VALUE : 1);
    return new ExpressionFields(expression, captures, joins, pairs, groupFields, maxExec);
  }

  /** The fields that it sets by names of their own, in order of appearance. */
  List<String> names() {
    Map<Integer, String> byGroup = new TreeMap<>();
    captures.forEach((name, capture) -> byGroup.put(capture.firstGroup(), name));
    joins.forEach((name, groups) -> byGroup.put(Collections.min(groups), name));
    return List.copyOf(byGroup.values());
  }

  private static SpecException unpaired(Capture half, String other, ExpressionSpec source) {
    return new SpecException(
        "The group %s of %s needs a group %s."
            .formatted(half.name(), quote(source.source()), other));
  }

  /** Whether no group has a name, so that columns take them by position. */
  public boolean positional() {
    return captures.isEmpty() && joins.isEmpty() && pairs.isEmpty();
  }
}
