package io.github.flinkgrok.config;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.SpecException;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;

/** Columns that are declared in one piece of text, such as {@code status INT, _error STRING}. */
public final class ColumnList {
  private ColumnList() {}

  /**
   * Reads {@code ddl}.
   *
   * @throws SpecException if it is no list of names and types
   */
  public static RowType parse(String ddl) {
    if (ddl.isBlank()) {
      throw new SpecException("The list of columns is empty. Write one such as 'status INT'.");
    }
    try {
      return (RowType)
          LogicalTypeParser.parse("ROW<" + ddl + ">", ColumnList.class.getClassLoader());
    } catch (ValidationException e) {
      throw new SpecException(
          ("Cannot read the columns %s. Write names and types, as in 'status INT, `time` TIME',"
                  + " with backticks around a name that is a keyword or holds a dot.\n%s")
              .formatted(quote(ddl), printable(String.valueOf(e.getMessage()))),
          e);
    }
  }
}
