package io.github.flinkgrok.benchmarks.job;

import static io.github.flinkgrok.benchmarks.job.Cluster.literal;

import java.nio.file.Path;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.types.Row;

/**
 * Ways to read an access log at parallelism 1. All but the raw one give its twelve fields, typed.
 */
public enum AccessLogJob {
  GROK_FORMAT("`'format' = 'grok'`"),
  GROK_FUNCTION("`GROK()` over a `raw` table"),
  GROK_FUNCTION_REUSING("The same with `pipeline.object-reuse`"),
  EMPTY_FUNCTION("A function in its place that parses nothing"),
  RAW_FORMAT("`'format' = 'raw'`, which parses nothing"),
  JAVA_GROK("java-grok in a flat-map"),
  REGEXP_EXTRACT("One `REGEXP_EXTRACT` per column");

  public static final String COLUMNS =
      "clientip STRING, ident STRING, auth STRING, `timestamp` TIMESTAMP_LTZ(3), verb STRING,"
          + " request STRING, httpversion DOUBLE, rawrequest STRING, response INT, `bytes` BIGINT,"
          + " referrer STRING, agent STRING";

  /** As one writes it by hand, which is much cheaper than the expanded grok pattern. */
  public static final String REGEX =
      "^(\\S+) (\\S+) (\\S+) \\[([^\\]]+)\\] \"(?:(\\w+) (\\S+)(?: HTTP/([\\d.]+))?|([^\"]*))\""
          + " (?:(\\d+)|-) (?:(\\d+)|-) (\"[^\"]*\") (\"[^\"]*\")";

  private static final String EXTRACTS =
      ("$1, $2, $3, CAST(TO_TIMESTAMP($4, 'dd/MMM/yyyy:HH:mm:ss Z') AS TIMESTAMP_LTZ(3)), $5, $6,"
              + " CAST($7 AS DOUBLE), $8, CAST($9 AS INT), CAST($10 AS BIGINT), $11, $12")
          .replaceAll("\\$(\\d+)", "REGEXP_EXTRACT(line, REGEX, $1)")
          .replace("REGEX,", literal(REGEX) + ",");

  final String label;

  AccessLogJob(String label) {
    this.label = label;
  }

  /** Runs the job, and gives its rows and the sum of their byte counts. */
  public Totals run(Path file) throws Exception {
    String raw = "(line STRING) WITH ('format' = 'raw',";
    switch (this) {
      case GROK_FORMAT ->
          sql(
              file,
              "(" + COLUMNS + ") WITH ('format' = 'grok', 'grok.pattern' = '%{COMBINEDAPACHELOG}',",
              COLUMNS,
              "* FROM logs");
      case GROK_FUNCTION, GROK_FUNCTION_REUSING ->
          sql(
              file,
              raw,
              COLUMNS,
              "g.* FROM logs, LATERAL TABLE(GROK(line, '%{COMBINEDAPACHELOG}', "
                  + literal(COLUMNS)
                  + ")) AS g");
      case EMPTY_FUNCTION ->
          sql(file, raw, COLUMNS, "g.* FROM logs, LATERAL TABLE(FIRST_ROW_AGAIN(line)) AS g");
      case RAW_FORMAT -> sql(file, raw, "line STRING", "* FROM logs");
      case JAVA_GROK -> javaGrok(file);
      case REGEXP_EXTRACT -> sql(file, raw, COLUMNS, EXTRACTS + " FROM logs");
    }
    return Totals.take();
  }

  private void sql(Path file, String table, String results, String query) throws Exception {
    TableEnvironment tables = Cluster.tables(1);
    if (this == EMPTY_FUNCTION) {
      tables.createTemporarySystemFunction("FIRST_ROW_AGAIN", new FirstRowAgain());
    }
    tables.getConfig().set(PipelineOptions.OBJECT_REUSE, this == GROK_FUNCTION_REUSING);
    tables.executeSql(
        "CREATE TABLE logs "
            + table
            + " 'connector' = 'filesystem', 'path' = "
            + literal(file)
            + ")");
    tables.executeSql("CREATE TABLE results (" + results + ") WITH ('connector' = 'totals')");
    tables.executeSql("INSERT INTO results SELECT " + query).await();
  }

  private static void javaGrok(Path file) throws Exception {
    StreamExecutionEnvironment streams = Cluster.streams(1);
    FileSource<String> lines =
        FileSource.forRecordStreamFormat(
                new TextLineInputFormat(), new org.apache.flink.core.fs.Path(file.toUri()))
            .build();
    streams
        .fromSource(lines, WatermarkStrategy.noWatermarks(), "lines")
        .flatMap(new JavaGrokRows(), JavaGrokRows.TYPE)
        .sinkTo(
            Totals.sink(
                (Row row) -> row.getField(JavaGrokRows.BYTES) instanceof Long bytes ? bytes : 0));
    streams.execute();
  }

  /** What this job must give for these lines, worked out by splitting them. */
  public Totals expected(List<String> lines, int copies) {
    long rows = 0;
    long sum = 0;
    for (String line : lines) {
      String parsed = this == EMPTY_FUNCTION ? lines.get(0) : line;
      String bytes = parsed.split("\" ", -1)[1].split(" ", -1)[1];
      rows += copies;
      sum += this == RAW_FORMAT || bytes.equals("-") ? 0 : copies * Long.parseLong(bytes);
    }
    return new Totals(rows, sum);
  }
}
