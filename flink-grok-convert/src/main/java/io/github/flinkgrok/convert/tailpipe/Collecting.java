package io.github.flinkgrok.convert.tailpipe;

import static io.github.flinkgrok.convert.ddl.CreateTable.identifier;
import static io.github.flinkgrok.convert.ddl.CreateTable.literal;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.convert.ddl.CreateTable;
import io.github.flinkgrok.convert.duckdb.DuckType;
import io.github.flinkgrok.convert.duckdb.Value;
import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.source.ConfigNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The Parquet tables of one Tailpipe table's rows and rejects, and the job that fills them. It only
 * ever adds the lines that are not there yet, so nothing is lost when a log goes away.
 */
record Collecting(Block table, List<Partition> partitions, String output, Script script) {
  private static final List<String> REJECT_KEYS = CommonColumns.PARTITION_KEYS.subList(0, 2);

  /** A file of a partition's rows and one of its rejects, with names such as Flink gives them. */
  static List<String> typicalFiles(String output, Block partition) {
    String keys =
        "/tp_table=%s/tp_partition=%s"
            .formatted(partition.labels().get(0), partition.labels().get(1));
    String file = "/part-01234567-89ab-cdef-0123-456789abcdef-task-0-file-0";
    return List.of(
        output + "/rows" + keys + "/tp_index=default/tp_date=2025-01-01" + file,
        output + "/rejects" + keys + file);
  }

  void write() {
    Map<String, DuckType> types = types();
    String rows = script.newName(table.name());
    String rejects = script.newName(table.name() + "_rejects");
    partitions.forEach(partition -> script.passes(partition::write));
    script.add(rowsTable(rows, types));
    script.add(rejectsTable(rejects));
    StringBuilder job =
        new StringBuilder(
            Script.comment(
                    "Adds the lines that were not collected before, also under a rotated name.")
                + "EXECUTE STATEMENT SET BEGIN\n");
    for (Partition partition : partitions) {
      List<String> values = new ArrayList<>();
      types.forEach(
          (name, type) ->
              values.add(
                  partition.columns().containsKey(name)
                      ? identifier(name)
                      : Value.nullOf(type).sql()));
      job.append(
          insert(
              rows,
              values,
              partition,
              "`tp_error` IS NULL" + (partition.isFiltered() ? " AND `tp_kept`" : "")));
      List<String> reject =
          Stream.concat(
                  Stream.of(
                      "tp_text",
                      "tp_error",
                      "tp_file",
                      "tp_offset",
                      CommonColumns.ID,
                      CommonColumns.INGESTED),
                  REJECT_KEYS.stream())
              .map(CreateTable::identifier)
              .toList();
      job.append(insert(rejects, reject, partition, "`tp_error` IS NOT NULL"));
    }
    script.add(job.append("END;\n").toString());
    String own = "`tp_table` = " + literal(table.name());
    script.add(
        "SELECT\n  (SELECT COUNT(`tp_id`) FROM %s WHERE %s) AS `rows`,\n  (SELECT COUNT(`tp_id`) FROM %s WHERE %2$s) AS `rejects`;\n"
            .formatted(identifier(rows), own, identifier(rejects)));
  }

  /** The columns of all partitions, whose formats may differ, and then the common ones. */
  private Map<String, DuckType> types() {
    Map<String, DuckType> types = new LinkedHashMap<>();
    for (Partition partition : partitions) {
      partition
          .columns()
          .forEach(
              (name, value) -> {
                DuckType other = types.putIfAbsent(name, value.type());
                if (other != null && !other.stored().equals(value.type().stored())) {
                  script.refuse(
                      partition
                          .line()
                          .refuse(
                              "The column %s is %s here, and %s in an earlier partition"
                                  .formatted(quote(name), value.type(), other),
                              "Give it a column block with a type"));
                }
              });
    }
    types.keySet().removeAll(CommonColumns.TYPES.keySet());
    types.putAll(CommonColumns.TYPES);
    return types;
  }

  private String rowsTable(String name, Map<String, DuckType> types) {
    CreateTable sql = new CreateTable(name);
    table.attributes().filled("description").ifPresent(text -> sql.comment(text.text()));
    Map<String, Block> blocks = Block.byName(table.blocks(), "column", script);
    types.forEach(
        (column, type) -> {
          Optional<ConfigNode> description =
              Optional.ofNullable(blocks.get(column))
                  .flatMap(block -> block.attributes().filled("description"));
          sql.column(
              column,
              type.stored()
                  + description.map(text -> " COMMENT " + literal(text.text())).orElse(""));
        });
    return parquet(sql, "rows", CommonColumns.PARTITION_KEYS);
  }

  private String rejectsTable(String name) {
    CreateTable sql =
        new CreateTable(name)
            .column("_unmatched_rows", "STRING")
            .column("_error", "STRING")
            .column(CommonColumns.LOCATION, "STRING")
            .column("_offset", "BIGINT")
            .column(CommonColumns.ID, "STRING")
            .column(CommonColumns.INGESTED, DuckType.TIMESTAMP.stored());
    REJECT_KEYS.forEach(key -> sql.column(key, "STRING"));
    return parquet(sql, "rejects", REJECT_KEYS);
  }

  /** Only with partitions does Flink read a folder that is not there yet as an empty table. */
  private String parquet(CreateTable sql, String folder, List<String> keys) {
    return sql.partitionedBy(keys)
        .option("connector", "filesystem")
        .option("path", output + "/" + folder)
        .option("format", "parquet")
        .option("parquet.write.int64.timestamp", "true")
        .option("parquet.utc-timezone", "true")
        // The planner would open every file for them.
        .option("source.report-statistics", "NONE")
        .sql();
  }

  /**
   * Rotation gives a line a new place, and two logs can have the same line. So a line at a new
   * place is added only if the logs have more copies of it than were collected.
   */
  private String insert(String target, List<String> values, Partition partition, String condition) {
    return """
          INSERT INTO %s
          WITH `tp_collected` AS (
            SELECT SPLIT_INDEX(`tp_id`, '-', 0) AS `place`, SPLIT_INDEX(`tp_id`, '-', 1) AS `line`
            FROM %1$s WHERE `tp_table` = %5$s AND `tp_partition` = %6$s)
          SELECT
        %2$s
          FROM (
            SELECT v.*, p.`place` IS NULL AS `tp_new_place`, COALESCE(c.`copies`, 0) AS `tp_copies`,
              ROW_NUMBER() OVER (PARTITION BY v.`tp_line` ORDER BY p.`place` IS NULL, v.`tp_file`) AS `tp_copy`
            FROM %3$s AS v
            LEFT JOIN `tp_collected` AS p ON p.`place` = v.`tp_place`
            LEFT JOIN (SELECT `line`, COUNT(*) AS `copies` FROM `tp_collected` GROUP BY `line`) AS c
              ON c.`line` = v.`tp_line`
            WHERE %4$s)
          WHERE `tp_new_place` AND `tp_copy` > `tp_copies`;
        """
        .formatted(
            identifier(target),
            Script.wrapped(values, "    "),
            identifier(partition.viewName()),
            condition,
            literal(table.name()),
            literal(partition.name()));
  }
}
