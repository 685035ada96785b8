package io.github.flinkgrok.parse.extract;

import io.github.flinkgrok.parse.convert.ByteText;
import io.github.flinkgrok.parse.plan.Binder;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.parse.plan.ReservedColumn;
import io.github.flinkgrok.parse.write.CaptureWriter;
import io.github.flinkgrok.regex.Matcher;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * The match of the current event. Where one match is all that can set a field, a {@link
 * CaptureWriter} reads its text from here, and it need not pass through the {@link FieldTable}.
 */
@Internal
public final class SoleMatch {
  private final boolean setsAllFields;

  /** Which expression matched, from 0. */
  public int expression;

  /** As {@link Matcher#offsets}. */
  public int[] offsets = {};

  public byte[] bytes = {};

  public SoleMatch(Plan plan) {
    setsAllFields =
        plan.inputs.onlyExpressions()
            && !plan.expressions().isEmpty()
            && !plan.spec.extraction().matchAll()
            && plan.expressions().stream()
                .allMatch(each -> each.maxExec() == 1 && !each.positional());
  }

  void set(int expression, Matcher matcher, byte[] bytes) {
    this.expression = expression;
    // They seldom change, and storing a reference is not free.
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
    return setsAllFields && !field.equals(ReservedColumn.RAW.label) && !Binder.isGroupField(field);
  }
}
