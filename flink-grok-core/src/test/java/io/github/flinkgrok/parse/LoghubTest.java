package io.github.flinkgrok.parse;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.github.flinkgrok.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.RowData;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real logs give the fields that Loghub's authors split them into. */
class LoghubTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"Android", "Apache", "HDFS", "Hadoop", "Linux", "OpenStack", "Spark", "Zookeeper"})
  void givesTheAuthorsFields(String log) throws IOException {
    Path folder = SharedData.path("data/loghub");
    String pattern =
        new ObjectMapper().readTree(folder.resolve("patterns.json").toFile()).get(log).asText();
    List<Map<String, String>> expected =
        new CsvMapper()
            .readerForMapOf(String.class)
            .with(CsvSchema.emptySchema().withHeader())
            .<Map<String, String>>readValues(
                folder.resolve(log + "_2k.log_structured.csv").toFile())
            .readAll();

    Table table = Table.derived("pattern=" + pattern);
    List<Object> rows =
        table.run(new Parser(table.plan()), Files.readAllBytes(folder.resolve(log + "_2k.log")));

    List<String> columns = table.plan().rowType().getFieldNames();
    assertThat(expected.get(0).keySet())
        .filteredOn(name -> !List.of("LineId", "EventId", "EventTemplate").contains(name))
        .containsExactlyInAnyOrderElementsOf(columns);
    assertThat(rows).hasSize(2000).hasOnlyElementsOfType(RowData.class);
    for (int line = 0; line < rows.size(); line++) {
      RowData row = (RowData) rows.get(line);
      for (int i = 0; i < columns.size(); i++) {
        assertThat(row.isNullAt(i) ? "" : row.getString(i).toString().strip())
            .as("%s of line %d", columns.get(i), line + 1)
            .isEqualTo(expected.get(line).get(columns.get(i)).strip());
      }
    }
  }
}
