package io.github.flinkgrok.convert.tailpipe;

import io.github.flinkgrok.convert.duckdb.DuckType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Tailpipe's {@code tp_} columns. */
final class CommonColumns {
  static final String TIMESTAMP = "tp_timestamp";
  static final String INDEX = "tp_index";
  static final String DATE = "tp_date";
  static final String ID = "tp_id";
  static final String LOCATION = "tp_source_location";
  static final String INGESTED = "tp_ingest_timestamp";

  /** The folders of the rows, from the outermost. Rejects have the first two. */
  static final List<String> PARTITION_KEYS = List.of("tp_table", "tp_partition", INDEX, DATE);

  /** In the order of the collected table, where the partition keys follow. */
  static final Map<String, DuckType> TYPES = types();

  /** The script sets these, and the columns that its queries work with. */
  private static final Pattern AUTOMATIC =
      Pattern.compile(
          "tp_(?:id|date|table|partition|ingest_timestamp|file|offset|text|error|kept"
              + "|place|line|new_place|copy|copies)");

  private CommonColumns() {}

  static boolean isAutomatic(String name) {
    return AUTOMATIC.matcher(name).matches();
  }

  private static Map<String, DuckType> types() {
    Map<String, DuckType> types = new LinkedHashMap<>();
    types.put(TIMESTAMP, DuckType.TIMESTAMP);
    types.put(INGESTED, DuckType.TIMESTAMP);
    List.of(ID, "tp_source_type", "tp_source_name", LOCATION, "tp_source_ip", "tp_destination_ip")
        .forEach(name -> types.put(name, DuckType.VARCHAR));
    List.of("tp_akas", "tp_domains", "tp_emails", "tp_ips", "tp_tags", "tp_usernames")
        .forEach(name -> types.put(name, DuckType.VARCHAR.asArray()));
    PARTITION_KEYS.forEach(name -> types.put(name, DuckType.VARCHAR));
    return Collections.unmodifiableMap(types);
  }
}
