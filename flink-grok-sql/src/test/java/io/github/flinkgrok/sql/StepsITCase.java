package io.github.flinkgrok.sql;

import static io.github.flinkgrok.testing.LayeredLog.COLUMNS;
import static io.github.flinkgrok.testing.LayeredLog.LINES;
import static io.github.flinkgrok.testing.LayeredLog.OPTIONS;
import static io.github.flinkgrok.testing.LayeredLog.ROWS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.GrokSpec;
import io.github.flinkgrok.datastream.Columns;
import io.github.flinkgrok.datastream.GrokFiles;
import io.github.flinkgrok.datastream.GrokStreams;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One spec of steps gives the same rows through every front. The command line has its own test. */
class StepsITCase extends SqlTestBase {
  private static final String TEXT = String.join("\n", LINES);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'connector' = 'filesystem', 'format' = 'grok', 'path' = '%1$s'",
        "'connector' = 'grok-files', 'path' = '%1$s'",
        "'connector' = 'grok-stream', 'input.connector' = 'filesystem', 'input.path' = '%1$s'",
        "'connector' = 'messages', 'format' = 'grok', 'messages' = '%2$s'"
      })
  void inATable(String connector) throws IOException {
    write("a.log", TEXT);
    String options =
        OPTIONS.entrySet().stream()
            .map(each -> "'%s' = '%s'".formatted(each.getKey(), each.getValue()))
            .collect(joining(", "));
    tables.executeSql(
        "CREATE TABLE t (%s) WITH (%s, %s)"
            .formatted(COLUMNS, connector.formatted(logs, String.join("|", LINES)), options));

    assertThat(shown(query("SELECT * FROM t"))).isEqualTo(ROWS);
    assertThat(shown(query("SELECT port FROM t")))
        .isEqualTo(ROWS.stream().map(row -> row.split("\\|", -1)[4]).toList());
  }

  @Test
  void inAFunction() {
    String options =
        OPTIONS.entrySet().stream()
            .map(each -> "%s:''%s''".formatted(each.getKey(), each.getValue()))
            .map(pair -> '"' + pair.replace("\"", "\"\"") + '"')
            .collect(joining(","));
    assertThat(
            shown(
                query(
                    "SELECT * FROM LATERAL TABLE(GROK_EVENTS('%s', '%s', '%s'))"
                        .formatted(TEXT, options, COLUMNS))))
        .isEqualTo(ROWS);
  }

  @Test
  void inADataStream() throws Exception {
    write("a.log", TEXT);
    GrokSpec spec = GrokSpec.fromOptions(OPTIONS, BreakerType.NONE);
    StreamExecutionEnvironment env =
        StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(1);
    DataStream<Row> parsed =
        GrokStreams.parse(env.fromData(LINES), spec, Columns.of(COLUMNS)).rows();
    assertThat(shown(parsed.executeAndCollect(100))).isEqualTo(ROWS);

    DataStream<Row> read = GrokFiles.at(logs.toString()).read(env, spec, Columns.of(COLUMNS));
    assertThat(shown(read.executeAndCollect(100))).isEqualTo(ROWS);
  }

  private static List<String> shown(List<Row> rows) {
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, row.getArity())
                    .mapToObj(i -> String.valueOf(row.getField(i)))
                    .collect(joining("|")))
        .toList();
  }
}
