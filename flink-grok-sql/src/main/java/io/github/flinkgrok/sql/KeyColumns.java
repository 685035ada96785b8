package io.github.flinkgrok.sql;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.types.logical.RowType;

/**
 * The columns that a table takes from its messages' keys, by the options of Kafka's connectors.
 *
 * <p>Flink does not tell a format whether it reads keys or values. It reads keys if it was given
 * both the key's options and the key's columns.
 *
 * @param prefix begins their names in the table, and is gone from those that the format is given
 */
record KeyColumns(List<String> names, String prefix) {
  private static final String KEY = "key.";
  private static final ConfigOption<List<String>> FIELDS =
      ConfigOptions.key("key.fields").stringType().asList().defaultValues();

  /** Empty unless the table's keys are read by this format, with just these options. */
  static Optional<KeyColumns> readWith(Map<String, String> options, Map<String, String> table) {
    Map<String, String> keyOptions =
        table.keySet().stream()
            .filter(key -> key.startsWith(KEY + "grok."))
            .collect(toMap(key -> key.substring(KEY.length()), table::get));
    if (!GrokFormatFactory.IDENTIFIER.equals(table.get("key.format"))
        || !options.equals(keyOptions)) {
      return Optional.empty();
    }
    return Optional.of(
        new KeyColumns(
            Configuration.fromMap(table).get(FIELDS), table.getOrDefault("key.fields-prefix", "")));
  }

  boolean are(RowType formatColumns) {
    return names.stream().map(this::formatName).toList().equals(formatColumns.getFieldNames());
  }

  /** The format's name for a column; empty, which is no column's, if it cannot be the key's. */
  String formatName(String column) {
    return column.startsWith(prefix) ? column.substring(prefix.length()) : "";
  }
}
