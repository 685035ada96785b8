package io.github.flinkgrok.datastream;

import io.github.flinkgrok.config.ColumnList;
import io.github.flinkgrok.datastream.parsing.ColumnRequest;
import io.github.flinkgrok.datastream.types.RecordLayout;
import io.github.flinkgrok.event.SpecException;
import java.util.List;
import org.apache.flink.annotation.PublicEvolving;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * What {@link GrokStreams#parse} makes of an event: the columns, their Java type, and what is kept
 * of the input. Immutable.
 *
 * <pre>{@code
 * Columns.of("level STRING, took INT").keep("pod").eventTime("_time")
 * }</pre>
 */
@PublicEvolving
public final class Columns<O> {
  final ColumnRequest<O> request;

  private Columns(
      Class<O> type,
      boolean derived,
      List<RowType.RowField> declared,
      @Nullable List<String> kept,
      @Nullable String eventTime) {
    request = new ColumnRequest<>(type, derived, declared, kept, eventTime);
  }

  /** Rows with a column for each field of the expressions. */
  public static Columns<Row> derived() {
    return new Columns<>(Row.class, true, List.of(), null, null);
  }

  /** The same, and these columns too. One of a derived column's name takes its place. */
  public static Columns<Row> derivedAnd(String columns) {
    return new Columns<>(Row.class, true, ColumnList.parse(columns).getFields(), null, null);
  }

  /** Rows of columns that are declared as in SQL, such as {@code status INT, _error STRING}. */
  public static Columns<Row> of(String columns) {
    return new Columns<>(Row.class, false, ColumnList.parse(columns).getFields(), null, null);
  }

  /** Objects of a POJO or record class, whose fields are the columns. */
  public static <O> Columns<O> of(Class<O> type) {
    if (!RecordLayout.fits(type)) {
      throw new SpecException(
          "%s must be a public record, or a public class with fields and a public constructor without arguments."
              .formatted(type.getName()));
    }
    return new Columns<>(type, false, List.of(), null, null);
  }

  /** Carries these fields of the input's record, and no others, into the row. */
  public Columns<O> keep(String... fields) {
    return new Columns<>(
        request.type(),
        request.derived(),
        request.declared(),
        List.of(fields),
        request.eventTime());
  }

  /**
   * Makes a TIMESTAMP_LTZ column each row's timestamp. An event without a value for it is a reject.
   * {@code _time} need not be among the columns.
   */
  public Columns<O> eventTime(String column) {
    return new Columns<>(
        request.type(), request.derived(), request.declared(), request.kept(), column);
  }
}
