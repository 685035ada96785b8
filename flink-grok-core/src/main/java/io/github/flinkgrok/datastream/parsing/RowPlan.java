package io.github.flinkgrok.datastream.parsing;

import io.github.flinkgrok.datastream.types.JavaType;
import io.github.flinkgrok.datastream.types.RecordLayout;
import io.github.flinkgrok.parse.plan.Plan;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.jspecify.annotations.Nullable;

/**
 * How an event and its record become a row or object.
 *
 * @param parsed the plan's columns
 * @param given the record's fields that the parser is given, as text
 * @param slots where each field of the result comes from
 * @param timeColumn the plan's column that is the row's timestamp, or {@link #NONE}
 */
@Internal
public record RowPlan<O>(
    Plan plan,
    JavaType.Struct parsed,
    List<InputField> given,
    RecordLayout layout,
    List<Slot> slots,
    int timeColumn)
    implements Serializable {
  static final int NONE = -1;

  /**
   * One field of the result.
   *
   * @param column the plan's column that fills it, or {@link #NONE}
   * @param old the record's field of the same name, if that is kept
   * @param reread whether the old value was given to the parser, whose result then replaces it
   */
  record Slot(TypeInformation<?> info, int column, @Nullable InputField old, boolean reread)
      implements Serializable {
    @Nullable Object value(@Nullable Object[] columns, Object record, boolean reject) {
      Object parsed = column == NONE ? null : columns[column];
      if (old == null || (!reject && reread) || (parsed != null && !reread)) {
        return parsed;
      }
      Object kept = old.get(record);
      Class<?> type = info.getTypeClass();
      if (kept == null || column == NONE || info.equals(old.info())) {
        return kept == null ? parsed : kept;
      }
      if (type.isArray() && type.getComponentType().isInstance(kept)) {
        Object array = Array.newInstance(type.getComponentType(), 1);
        Array.set(array, 0, kept);
        return array;
      }
      return parsed;
    }
  }

  @SuppressWarnings("unchecked") // The layout is that of O.
  public TypeInformation<O> info() {
    return (TypeInformation<O>)
        layout.info(slots.stream().<TypeInformation<?>>map(Slot::info).toList());
  }

  /** Whether the plan's columns are the result's fields as they are. */
  boolean isPlain() {
    return layout.names.equals(parsed.layout().names)
        && slots.stream().allMatch(slot -> slot.old == null);
  }
}
