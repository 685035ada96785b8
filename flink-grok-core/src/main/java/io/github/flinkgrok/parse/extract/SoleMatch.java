package io.github.flinkgrok.parse.extract;

import io.github.flinkgrok.parse.convert.ByteText;
import io.github.flinkgrok.parse.plan.ExpressionFields;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.parse.plan.ReservedColumn;
import io.github.flinkgrok.parse.plan.StepFields;
import io.github.flinkgrok.regex.Matcher;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * The match of the current event. Where one match is all that can set a field, its column's writer
 * reads its text from here, and it need not pass through the {@link FieldTable}.
 */
@Internal
public final class SoleMatch {
  /** Empty unless the plan's only step takes one match, and nothing else sets their fields. */
  private final List<ExpressionFields> expressions;

  /** Which expression matched, from 0. */
  public int expression;

  /** As {@link Matcher#offsets}. */
  public int[] offsets = {};

  public byte[] bytes = {};

  SoleMatch(Plan plan) {
    List<StepFields> steps = plan.steps();
    boolean isSole =
        !plan.inputs.eventsHaveFields() && steps.size() == 1 && takesOneMatch(steps.get(0));
    expressions = isSole ? steps.get(0).expressions() : List.of();
  }

  private static boolean takesOneMatch(StepFields step) {
    return step.spec().isPlainMatch()
        && !step.spec().expressions().matchAll()
        && step.expressions().stream()
            .allMatch(each -> each.maxExec() == 1 && !each.positional() && each.pairs().isEmpty());
  }

  public List<ExpressionFields> expressions() {
    return expressions;
  }

  void set(int expression, Matcher matcher, byte[] bytes) {
    this.expression = expression;
    // Avoids the GC write barrier, as they seldom change.
    if (offsets != matcher.offsets() || this.bytes != bytes) {
      offsets = matcher.offsets();
      this.bytes = bytes;
    }
  }

  /** Whether the group that starts at this place among the offsets took part, and is no NULL. */
  public boolean hasText(int slot, @Nullable ByteText nullIf) {
    return offsets[slot] >= 0
        && (nullIf == null || !nullIf.is(bytes, offsets[slot], offsets[slot + 1]));
  }

  /** Whether only a capture of that name can set the field. */
  public boolean isOnlySourceOf(String field) {
    return !field.equals(ReservedColumn.RAW.label)
        && expressions.stream().anyMatch(each -> each.captures().containsKey(field))
        && expressions.stream()
            .noneMatch(
                each -> each.joins().containsKey(field) || each.groupFields().contains(field));
  }
}
