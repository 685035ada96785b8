package io.github.flinkgrok.parse.parsers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.Parser;
import io.github.flinkgrok.parse.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.data.RowData;
import org.junit.jupiter.api.Test;

/** Runs the examples of docs/parsers.md. */
class ParserDocsTest {
  private static String page() throws IOException {
    return Files.readString(Path.of(System.getProperty("project.root"), "docs/parsers.md"));
  }

  private static List<String[]> rows(String text, String start) {
    List<String[]> rows =
        text.lines().filter(line -> line.startsWith(start)).map(row -> row.split(" \\| ")).toList();
    assertThat(rows).isNotEmpty();
    return rows;
  }

  private static List<String> code(String cell) {
    return Pattern.compile("`(.*?)`")
        .matcher(cell.replace("\\|", "|"))
        .results()
        .map(span -> span.group(1))
        .toList();
  }

  @Test
  void theParsersGiveTheFieldsShown() throws IOException {
    for (String[] row : rows(page(), "| `parser=")) {
      Table table =
          Table.of("_fields MAP<STRING, ARRAY<STRING>>", code(row[0]).toArray(String[]::new));
      String text = code(row[1]).get(0);
      Object result = table.run(new Parser(table.plan()), text.getBytes(UTF_8)).get(0);
      if (result instanceof Reject reject) {
        assertThat(reject.reason().label() + " |").as(text).isEqualTo(row[2]);
      } else {
        assertThat(pairs(((RowData) result).getMap(0))).as(text).isEqualTo(code(row[2]));
      }
    }
  }

  private static List<String> pairs(MapData fields) {
    List<String> pairs = new ArrayList<>();
    for (int field = 0; field < fields.size(); field++) {
      ArrayData values = fields.valueArray().getArray(field);
      for (int i = 0; i < values.size(); i++) {
        pairs.add(fields.keyArray().getString(field) + "=" + values.getString(i));
      }
    }
    return pairs;
  }

  @Test
  void theConditionsHold() throws IOException {
    String section = page().substring(page().indexOf("## Conditions"));
    String line = code(section.substring(section.indexOf("for the fields"))).get(0);
    for (String[] row : rows(section, "| `")) {
      Table table =
          Table.of(
              "held STRING",
              "parser=kv",
              "step.2.when=" + code(row[0]).get(0),
              "step.2.regex=^(?<held>app)");
      assertThat(table.row(line)).as(row[0]).isEqualTo("app");
    }
  }
}
