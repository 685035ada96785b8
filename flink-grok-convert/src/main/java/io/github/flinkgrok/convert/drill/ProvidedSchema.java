package io.github.flinkgrok.convert.drill;

import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.convert.source.SourceFile;
import io.github.flinkgrok.convert.source.SqlTokens;
import java.util.ArrayList;
import java.util.List;

/**
 * A {@code CREATE SCHEMA} statement.
 *
 * @param table the parts of the table's name, such as {@code dfs}, {@code logs} and {@code app}
 */
record ProvidedSchema(
    Line line, List<String> table, List<DrillColumn> columns, ConfigNode properties) {
  static final String REGEX = "drill.logRegex.regex";
  static final String MAX_ERRORS = "drill.logRegex.maxErrors";
  static final String STRICT = "drill.strict";

  static List<ProvidedSchema> read(SourceFile file, Script script) {
    SqlTokens sql =
        new SqlTokens(
            file.text(),
            file.line(1),
            "Write CREATE SCHEMA (name type [NOT NULL] [FORMAT '...'] [DEFAULT '...'], ...) FOR"
                + " TABLE name PROPERTIES ('key' = 'value', ...); docs/migration/drill.md shows"
                + " what to write for a query or a table function");
    List<ProvidedSchema> schemas = new ArrayList<>();
    while (!sql.atEnd()) {
      if (!sql.take(";") && !script.passes(() -> schemas.add(statement(sql, script)))) {
        sql.skipStatement();
      }
    }
    return schemas;
  }

  private static ProvidedSchema statement(SqlTokens sql, Script script) {
    Line line = sql.line();
    sql.expect("CREATE");
    sql.take("OR", "REPLACE");
    sql.expect("SCHEMA", "(");
    List<DrillColumn> columns =
        sql.take(")") ? List.of() : sql.list(() -> column(sql, script), ")");
    List<String> table = new ArrayList<>();
    if (sql.take("PATH")) {
      // That is where Drill saves the schema, not where the logs are.
      sql.string();
      table.add("logs");
    } else {
      sql.expect("FOR", "TABLE");
      do {
        table.add(sql.name());
      } while (sql.take("."));
    }
    ConfigNode properties = properties(sql, "(", ")");
    script.passes(() -> properties.allowOnly(REGEX, MAX_ERRORS, STRICT));
    return new ProvidedSchema(line, table, columns, properties);
  }

  private static DrillColumn column(SqlTokens sql, Script script) {
    Line line = sql.line();
    String name = sql.name();
    String typeName = sql.name();
    sql.take("VARYING");
    sql.take("PRECISION");
    List<String> sizes = sql.sizes();
    String type = script.attempt(() -> DrillColumn.flinkType(line, typeName, sizes)).orElse(null);
    if (type == null) {
      sql.skipItem();
      return DrillColumn.text(line, name);
    }
    boolean notNull = sql.take("NOT", "NULL");
    String format = sql.take("FORMAT") ? sql.string() : null;
    String defaultValue = sql.take("DEFAULT") ? sql.string() : null;
    ConfigNode properties = properties(sql, "{", "}");
    script.passes(() -> properties.allowOnly("drill.format", "drill.default"));
    return new DrillColumn(
        line,
        name,
        type,
        properties.get("drill.format").map(ConfigNode::text).orElse(format),
        properties.get("drill.default").map(ConfigNode::text).orElse(defaultValue),
        notNull);
  }

  private static ConfigNode properties(SqlTokens sql, String open, String close) {
    Line start = sql.line();
    List<ConfigNode> properties = List.of();
    if (sql.take("PROPERTIES")) {
      sql.expect(open);
      properties = sql.list(() -> property(sql), close);
    }
    return ConfigNode.Entries.of("PROPERTIES", start, properties);
  }

  private static ConfigNode property(SqlTokens sql) {
    Line line = sql.line();
    String key = sql.string();
    sql.expect("=");
    return new ConfigNode.Scalar(key, line, sql.string());
  }

  /** The last part of the table's name, which is a path. */
  String tablePath() {
    return table.get(table.size() - 1);
  }
}
