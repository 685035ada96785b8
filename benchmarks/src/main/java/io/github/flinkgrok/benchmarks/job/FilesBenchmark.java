package io.github.flinkgrok.benchmarks.job;

import io.github.flinkgrok.benchmarks.Jmh;
import io.github.flinkgrok.benchmarks.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One whole job that reads a single access log through {@code grok-files}, into twelve columns. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 2)
@Measurement(iterations = 3)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xms1g", "-Xmx1g", "--add-opens=java.base/java.util=ALL-UNNAMED"})
public class FilesBenchmark {
  @Param({"1", "2"})
  public int parallelism;

  @Param("1000")
  public int megabytes;

  private Path file;
  private Totals expected;

  @Setup
  public void writeLog() throws IOException {
    List<String> lines = Logs.access();
    file = Files.createTempFile("access", ".log");
    int copies = Logs.repeat(lines, megabytes * 1_000_000L, file);
    expected = AccessLogJob.GROK_FORMAT.expected(lines, copies);
    Division.fileBytes = Files.size(file);
  }

  @Benchmark
  public void run() throws Exception {
    StreamTableEnvironment tables = Cluster.tables(parallelism);
    tables.executeSql(
        "CREATE TABLE logs (%s) WITH ('connector' = 'grok-files', 'path' = %s, 'grok.pattern' = %s)"
            .formatted(AccessLogJob.COLUMNS, Cluster.literal(file), "'%{COMBINEDAPACHELOG}'"));
    Table logs = tables.from("logs");
    DataType internal = logs.getResolvedSchema().toPhysicalRowDataType().toInternal();
    DataStream<RowData> rows = tables.toDataStream(logs, internal);
    int bytes = logs.getResolvedSchema().getColumnNames().indexOf("bytes");
    rows.sinkTo(Totals.sink(new Division.Share(bytes)));
    rows.getExecutionEnvironment().execute();
    Jmh.verify(Totals.take(), expected);
  }

  @TearDown
  public void cleanUp() throws Exception {
    Cluster.stop();
    Files.delete(file);
  }
}
