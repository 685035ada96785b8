package io.github.flinkgrok.sql;

import static io.github.flinkgrok.event.Messages.printable;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;

/**
 * Checks that a call still gives the columns that the planner was told. The planner asks several
 * times, and each time the files that the options name are read anew.
 */
final class PlannedColumns {
  private PlannedColumns() {}

  static void requireSame(RowType planned, RowType parsed) {
    if (!hasSameKinds(planned, parsed) || movesAName(planned, parsed)) {
      throw new ValidationException(
          printable(
              ("The function was planned with the columns %s, but gives %s. If a pattern file or"
                      + " rule set changed in the meantime, plan the query again. If as(...) gives"
                      + " a column the name of another, give the function a schema.")
                  .formatted(planned, parsed)));
    }
  }

  /** Precision and nullability are left out, as the planner changes them. */
  private static boolean hasSameKinds(LogicalType one, LogicalType other) {
    List<LogicalType> parts = one.getChildren();
    List<LogicalType> others = other.getChildren();
    return one.is(other.getTypeRoot())
        && parts.size() == others.size()
        && IntStream.range(0, parts.size())
            .allMatch(i -> hasSameKinds(parts.get(i), others.get(i)));
  }

  /** A name that the parser lacks proves nothing: the Table API puts its aliases into the type. */
  private static boolean movesAName(RowType planned, RowType parsed) {
    List<String> names = planned.getFieldNames();
    return IntStream.range(0, names.size())
        .anyMatch(
            i -> {
              int now = parsed.getFieldIndex(names.get(i));
              return now >= 0 && now != i;
            });
  }
}
