package io.github.flinkgrok.parse.plan;

import io.github.flinkgrok.parse.convert.Conversion;
import io.github.flinkgrok.parse.convert.Conversions;
import io.github.flinkgrok.parse.convert.NumberMarks;
import io.github.flinkgrok.parse.convert.TimeContext;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** A column, or a field of a ROW column, bound to what fills it. */
@Internal
public sealed interface Column extends Serializable {
  /** The name, after those of the ROW columns around it and a dot. */
  String path();

  LogicalType type();

  /** Whether NULL makes the event a reject. */
  boolean required();

  /** Whether a watermark depends on it, so that it cannot be NULL on a reject's row either. */
  boolean rowTime();

  /** Whether it can make an event a reject, and so must be evaluated even when not selected. */
  default boolean canReject() {
    return required();
  }

  default Stream<Value> values() {
    return Stream.empty();
  }

  /** A scalar, or an ARRAY of scalars, converted from the text of fields. */
  record Value(
      String path,
      LogicalType type,
      boolean required,
      boolean rowTime,
      List<FieldRef> sources,
      ColumnOptions options,
      @Nullable String nullIf,
      NumberMarks marks)
      implements Column {
    static final String WHITE_SPACE = " \t\n\u000B\f\r";

    public Conversion newConversion(TimeContext times) {
      return Conversions.of(path, scalarType(), options.formats(), options.check(), times, marks);
    }

    /** Whether empty text is a value, and not NULL. */
    public boolean keepsEmpty() {
      return scalarType().is(LogicalTypeFamily.CHARACTER_STRING) && options.check() == null;
    }

    /** Whether white space around a value is dropped. */
    public boolean trims() {
      return !keepsEmpty() && !scalarType().is(LogicalTypeFamily.BINARY_STRING);
    }

    /** The same without {@code on-error}. */
    public Value rejectingBadValues() {
      return new Value(
          path, type, required, rowTime, sources, options.rejectingBadValues(), nullIf, marks);
    }

    public boolean isArray() {
      return type instanceof ArrayType;
    }

    public LogicalType scalarType() {
      return type instanceof ArrayType array ? array.getElementType() : type;
    }

    @Override
    public boolean canReject() {
      return required
          || !scalarType().isNullable()
          || options.check() != null
          || options.unquote()
          || !Conversions.takesAnyText(scalarType());
    }

    @Override
    public Stream<Value> values() {
      return Stream.of(this);
    }
  }

  record Nested(String path, RowType type, boolean required, List<Column> fields)
      implements Column {
    @Override
    public boolean rowTime() {
      return fields.stream().anyMatch(Column::rowTime);
    }

    @Override
    public boolean canReject() {
      return required || fields.stream().anyMatch(Column::canReject);
    }

    @Override
    public Stream<Value> values() {
      return fields.stream().flatMap(Column::values);
    }
  }

  record BuiltIn(
      String path,
      LogicalType type,
      boolean required,
      boolean rowTime,
      boolean canReject,
      ReservedColumn kind)
      implements Column {}
}
