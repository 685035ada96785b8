package io.github.flinkgrok.benchmarks.follow;

import io.github.flinkgrok.benchmarks.Jmh;
import io.github.flinkgrok.benchmarks.job.AccessLogJob;
import io.github.flinkgrok.benchmarks.job.Cluster;
import io.github.flinkgrok.benchmarks.job.Totals;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.data.RowData;

/**
 * A job that reads access logs through {@code grok-files}, into twelve columns, and counts its
 * rows.
 */
final class FollowingJob implements AutoCloseable {
  /** The cluster is in this JVM. */
  private static final AtomicLong ROWS = new AtomicLong();

  private final JobClient job;

  /**
   * @param pollMillis 0 for a bounded read
   */
  FollowingJob(Path path, int pollMillis) throws Exception {
    ROWS.set(0);
    StreamTableEnvironment tables = Cluster.tables(1);
    tables.executeSql(
        "CREATE TABLE logs (%s) WITH ('connector' = 'grok-files', 'path' = %s, 'grok.pattern' = '%%{COMBINEDAPACHELOG}'%s)"
            .formatted(
                AccessLogJob.COLUMNS,
                Cluster.literal(path),
                pollMillis == 0 ? "" : ", 'source.monitor-interval' = '" + pollMillis + " ms'"));
    Table logs = tables.from("logs");
    DataStream<RowData> rows =
        tables.toDataStream(logs, logs.getResolvedSchema().toPhysicalRowDataType().toInternal());
    rows.sinkTo(Totals.sink(row -> ROWS.incrementAndGet()));
    job = rows.getExecutionEnvironment().executeAsync();
  }

  /** Returns once there are so many, and fails if there are more. */
  void awaitRows(long count) throws Exception {
    for (int waits = 1; ROWS.get() < count; waits++) {
      LockSupport.parkNanos(1_000_000);
      if (waits % 1000 == 0 && job.getJobStatus().get().isGloballyTerminalState()) {
        job.getJobExecutionResult().get();
        break;
      }
    }
    Jmh.verify(ROWS.get(), count);
  }

  @Override
  public void close() {
    job.cancel().exceptionally(hasEnded -> null).join();
  }
}
