package io.github.flinkgrok.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.github.flinkgrok.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Converts files in a temporary folder, runs the scripts, and reads what they collect. */
record Converting(Path folder) {
  Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  Run convert(Object... args) {
    return Run.of(
        "",
        Stream.concat(Stream.of("convert"), Stream.of(args).map(String::valueOf))
            .toArray(String[]::new));
  }

  String script(Object... args) {
    return String.join("\n", convert(args).lines());
  }

  /** The script that collects a Tailpipe file into {@code out}. */
  String collecting(String hcl) throws IOException {
    return script(write("table.tpc", hcl), "--output", folder.resolve("out"));
  }

  /** The results of a script's queries, as JSON Lines. */
  static List<String> run(String script) {
    return Run.of(script, "sql", "--json", "-").lines();
  }

  /** Converts, and runs the script. */
  List<JsonNode> rows(Object... args) throws IOException {
    List<JsonNode> rows = new ArrayList<>();
    for (String line : run(script(args))) {
      rows.add(new JsonMapper().readTree(line));
    }
    return rows;
  }

  /** The JSON of some of a row's columns. */
  static String fields(JsonNode row, String... names) {
    return Stream.of(names)
        .map(name -> row.required(name).toString())
        .collect(Collectors.joining(" "));
  }

  /** The columns of a row that hold something, as {@code name=value}, but for those named. */
  static String filled(JsonNode row, String... without) {
    return row.properties().stream()
        .filter(column -> !List.of(without).contains(column.getKey()))
        .filter(column -> !column.getValue().toString().matches("null|\\[]|\\{}"))
        .map(column -> column.getKey() + "=" + column.getValue().toString().replace("\"", ""))
        .sorted()
        .collect(Collectors.joining(" "));
  }

  /** Asks DuckDB, to which {@code ROWS} and {@code REJECTS} are what was collected. */
  List<String> duckDb(String query) throws SQLException {
    String sql = query;
    for (String table : List.of("rows", "rejects")) {
      sql =
          sql.replace(
              "FROM " + table.toUpperCase(Locale.ROOT),
              "FROM read_parquet('%s/out/%s/**/part-*', hive_partitioning = true)"
                  .formatted(folder, table));
    }
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        java.sql.Statement statement = duckDb.createStatement()) {
      statement.execute("SET autoinstall_known_extensions = false; SET TimeZone = 'UTC'");
      ResultSet result = statement.executeQuery(sql);
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        List<String> values = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          values.add(result.getString(i));
        }
        rows.add(String.join("|", values));
      }
      return rows;
    }
  }

  /** The first group of a regex in one of the systems' own pages. */
  static String fromPage(String page, String regex) throws IOException {
    Matcher found =
        Pattern.compile(regex).matcher(Files.readString(SharedData.path("reference/" + page)));
    assertThat(found.find()).as(regex).isTrue();
    return found.group(1);
  }
}
