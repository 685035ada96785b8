package io.github.flinkgrok.benchmarks.stream;

import static io.github.flinkgrok.benchmarks.Table.number;
import static io.github.flinkgrok.benchmarks.Table.ratio;

import io.github.flinkgrok.benchmarks.CpuTime;
import io.github.flinkgrok.benchmarks.Jmh;
import io.github.flinkgrok.benchmarks.Table;
import java.util.List;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.RunnerException;

/** {@code grok-stream} and the format on Kafka, beside what one would use in their place. */
public final class StreamSuite {
  private StreamSuite() {}

  public static List<Table> run() throws RunnerException {
    Table table =
        new Table(
            "Job, and its peer",
            "Wall time (s)",
            "The peer (s)",
            "Speed, to the peer's",
            "The same by CPU time");
    compare(
        table,
        "`grok-stream` joining 1,000 pods' lines; Jackson and `GrokStreams`",
        StreamJob.JOINED_IN_SQL,
        StreamJob.JOINED_BY_GROK_STREAMS,
        60);
    compare(
        table,
        "`grok-stream` on an access log; `'format' = 'grok'`",
        StreamJob.LINES_BY_CONNECTOR,
        StreamJob.LINES_BY_FORMAT,
        300);
    compare(
        table,
        "`'format' = 'grok'`, twelve columns; `'format' = 'raw'`",
        StreamJob.TWELVE_COLUMNS,
        StreamJob.RAW,
        300);
    return List.of(table);
  }

  private static void compare(
      Table table, String label, StreamJob job, StreamJob peerJob, int megabytes)
      throws RunnerException {
    RunResult ours = measure(job, megabytes);
    RunResult peer = measure(peerJob, megabytes);
    table.row(
        label,
        number(Jmh.median(ours), 2),
        number(Jmh.median(peer), 2),
        ratio(Jmh.median(peer) / Jmh.median(ours)),
        ratio(Jmh.median(peer, CpuTime.LABEL) / Jmh.median(ours, CpuTime.LABEL)));
  }

  private static RunResult measure(StreamJob job, int megabytes) throws RunnerException {
    return Jmh.run(
        Jmh.of(StreamBenchmark.class)
            .param("job", job.name())
            .param("megabytes", String.valueOf(megabytes))
            .addProfiler(CpuTime.class));
  }
}
