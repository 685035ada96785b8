package io.github.flinkgrok.parse;

import java.util.Collection;
import java.util.List;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** What the user of a spec wants its rows to be, and what it does with them. Immutable. */
public final class Binding {
  final @Nullable RowType declared;
  final List<String> rowTimeColumns;
  final boolean rejectsReceived;
  final List<String> givenFields;

  private Binding(
      @Nullable RowType declared,
      List<String> rowTimeColumns,
      boolean rejectsReceived,
      List<String> givenFields) {
    this.declared = declared;
    this.rowTimeColumns = rowTimeColumns;
    this.rejectsReceived = rejectsReceived;
    this.givenFields = givenFields;
  }

  public static Binding declared(RowType columns) {
    return new Binding(columns, List.of(), false, List.of());
  }

  /** A column for each field of the expressions. */
  public static Binding derived() {
    return new Binding(null, List.of(), false, List.of());
  }

  /**
   * Names the columns that a watermark is on, or is computed from; a field of a ROW by its dotted
   * path. Names that are not among the columns, such as those of metadata, are ignored.
   */
  public Binding withRowTimeFrom(Collection<String> columns) {
    return new Binding(declared, List.copyOf(columns), rejectsReceived, givenFields);
  }

  /** Says that rejects reach the user even without a column for them, as on a side output. */
  public Binding withRejectsReceived() {
    return new Binding(declared, rowTimeColumns, true, givenFields);
  }

  /** Names the fields that the caller adds to each event, such as an earlier extraction's. */
  public Binding withGivenFields(Collection<String> fields) {
    return new Binding(declared, rowTimeColumns, rejectsReceived, List.copyOf(fields));
  }
}
