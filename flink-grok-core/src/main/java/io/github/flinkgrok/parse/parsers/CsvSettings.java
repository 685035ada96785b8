package io.github.flinkgrok.parse.parsers;

import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.event.NumberedNames;
import io.github.flinkgrok.event.SpecException;
import java.util.List;
import org.apache.flink.annotation.Internal;

/**
 * The {@code csv} parser: one row, whose values get the given names.
 *
 * @param columnNames a name that repeats is numbered, as in a header
 * @param escape the same as {@code quote} if there is no escape character
 * @param anyLength whether a row may have fewer values than names, or more, which are named by
 *     their position: {@code column4}
 */
@Internal
public record CsvSettings(
    List<String> columnNames, char delimiter, char quote, char escape, boolean anyLength)
    implements ParserSettings {
  public CsvSettings {
    columnNames = NumberedNames.distinct(columnNames);
    if (columnNames.isEmpty() && !anyLength) {
      throw new SpecException("The csv parser needs the names of the columns.");
    }
    if ((delimiter | quote | escape) > 0x7F || delimiter == quote || delimiter == escape) {
      throw new SpecException(
          "The delimiter must be an ASCII character other than the quote and the escape.");
    }
  }

  /** Reads a delimiter, quote or escape as users write it. */
  public static char character(String text) {
    String one = text.equalsIgnoreCase("tab") || text.equals("\\t") ? "\t" : text;
    if (!one.matches("[\\x01-\\x7F&&[^\\r\\n]]")) {
      throw new SpecException(Messages.quote(text) + " is not one ASCII character, or 'tab'.");
    }
    return one.charAt(0);
  }

  @Override
  public List<String> knownFields() {
    return columnNames;
  }

  @Override
  public boolean setsOtherFields() {
    return anyLength;
  }

  @Override
  public boolean maySet(String field) {
    return columnNames.contains(field) || (anyLength && field.matches("column[1-9]\\d*"));
  }

  @Override
  public FieldParser newParser() {
    return new CsvRowParser(this);
  }
}
