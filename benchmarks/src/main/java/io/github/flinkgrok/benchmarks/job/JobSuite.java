package io.github.flinkgrok.benchmarks.job;

import static io.github.flinkgrok.benchmarks.Table.number;
import static io.github.flinkgrok.benchmarks.Table.ratio;

import io.github.flinkgrok.benchmarks.CpuTime;
import io.github.flinkgrok.benchmarks.Jmh;
import io.github.flinkgrok.benchmarks.Table;
import java.util.List;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;

/** The ways to read an access log, side by side, and the two formats on ten times the input. */
public final class JobSuite {
  private static final int MEGABYTES = 500;

  private record Seconds(double wall, double cpu) {}

  private JobSuite() {}

  public static List<Table> run() throws RunnerException {
    Table jobs =
        new Table(
            "Job",
            "Wall time (s)",
            "CPU time (s)",
            "Wall time, to the `grok` format's",
            "CPU time, likewise");
    Seconds ours = measure(AccessLogJob.GROK_FORMAT, MEGABYTES);
    for (AccessLogJob job : AccessLogJob.values()) {
      row(jobs, job.label, job == AccessLogJob.GROK_FORMAT ? ours : measure(job, MEGABYTES), ours);
    }
    row(
        jobs,
        "`'format' = 'grok'` on ten times the input",
        measure(AccessLogJob.GROK_FORMAT, 10 * MEGABYTES),
        ours);
    row(
        jobs,
        "`'format' = 'raw'` on ten times the input",
        measure(AccessLogJob.RAW_FORMAT, 10 * MEGABYTES),
        ours);
    return List.of(jobs);
  }

  private static void row(Table table, String label, Seconds job, Seconds ours) {
    table.row(
        label,
        number(job.wall(), 2),
        number(job.cpu(), 2),
        ratio(job.wall() / ours.wall()),
        ratio(job.cpu() / ours.cpu()));
  }

  private static Seconds measure(AccessLogJob job, int megabytes) throws RunnerException {
    ChainedOptionsBuilder options =
        Jmh.of(JobBenchmark.class)
            .param("job", job.name())
            .param("megabytes", String.valueOf(megabytes))
            .addProfiler(CpuTime.class);
    // A run of many seconds warms up within its first, and one of over a minute barely notices.
    if (job == AccessLogJob.REGEXP_EXTRACT) {
      options.warmupIterations(0).measurementIterations(1);
    } else if (megabytes > MEGABYTES || job == AccessLogJob.JAVA_GROK) {
      options.warmupIterations(1).measurementIterations(3);
    }
    RunResult result = Jmh.run(options);
    // On a shared machine a single run can take twice as long.
    return new Seconds(Jmh.median(result), Jmh.median(result, CpuTime.LABEL));
  }
}
