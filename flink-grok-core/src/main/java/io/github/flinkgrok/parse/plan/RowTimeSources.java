package io.github.flinkgrok.parse.plan;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.SpecException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/**
 * The columns that a watermark is on, or is computed from; a field of a ROW by its dotted path.
 * Names that are not among a plan's columns, such as those of metadata, count as never NULL.
 *
 * @param epochTexts what string columns hold on a reject that comes before any good row
 * @param withoutEpoch the columns, of any type, that no value is known to suit on such a reject
 */
@Internal
public record RowTimeSources(
    NullLogic expression, Map<String, String> epochTexts, List<String> withoutEpoch)
    implements Serializable {
  public static final RowTimeSources NONE = of(List.of());

  public RowTimeSources {
    epochTexts = Map.copyOf(epochTexts);
    withoutEpoch = List.copyOf(withoutEpoch);
  }

  /** Of a row time that needs all these columns. */
  public static RowTimeSources of(List<String> columns) {
    return new RowTimeSources(
        NullLogic.of(NullLogic.Kind.STRICT, columns.stream().map(NullLogic::of).toList()),
        Map.of(),
        List.of());
  }

  /** The columns, with each ROW replaced by its fields. */
  public static Stream<Column> leaves(List<Column> columns) {
    return columns.stream()
        .flatMap(
            each -> each instanceof Column.Nested row ? leaves(row.fields()) : Stream.of(each));
  }

  public RowTimeSources renamed(UnaryOperator<String> rename) {
    Map<String, String> texts = new HashMap<>();
    epochTexts.forEach((column, text) -> texts.put(rename.apply(column), text));
    return new RowTimeSources(
        expression.renamed(rename), texts, withoutEpoch.stream().map(rename).toList());
  }

  boolean includes(String path) {
    return expression.columns().anyMatch(path::equals);
  }

  /** Whether the row time is NULL whenever this column is. */
  boolean requires(String path) {
    return !expression.hasValue(column -> !column.equals(path));
  }

  /**
   * Refuses a row time that could be NULL unnoticed, since Flink fails on that.
   *
   * @param rejectsAreRows whether the rows of rejects need one too
   */
  void verify(List<Column> columns, boolean rejectsAreRows) {
    for (Column column : leaves(columns).filter(Column::rowTime).toList()) {
      if (rejectsAreRows && !hasEpoch(column)) {
        throw new SpecException(
            ("The watermark is computed from the column %s in a way that may give NULL for a"
                    + " reject, on which Flink fails. Put the watermark on a TIMESTAMP or"
                    + " TIMESTAMP_LTZ column instead, and fill that with"
                    + " 'grok.fields.<column>.source' and '.format'.")
                .formatted(quote(column.path())));
      }
      if (!column.required() && expression.opaqueColumns().anyMatch(column.path()::equals)) {
        throw new SpecException(
            ("Cannot tell whether the watermark's time is NULL when the column %s is. To take the"
                    + " first time that is set, use COALESCE. To reject the events without that"
                    + " column, set 'grok.fields.%s.required' = 'true'.")
                .formatted(quote(column.path()), printable(column.path())));
      }
    }
  }

  private boolean hasEpoch(Column column) {
    LogicalType type = column.type();
    return !withoutEpoch.contains(column.path())
        && ((!column.required() && type.getChildren().isEmpty())
            || epochTexts.containsKey(column.path())
            || type.is(LogicalTypeRoot.BOOLEAN)
            || type.isAnyOf(
                LogicalTypeFamily.DATETIME, LogicalTypeFamily.NUMERIC, LogicalTypeFamily.INTERVAL));
  }
}
