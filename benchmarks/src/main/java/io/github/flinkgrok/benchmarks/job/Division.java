package io.github.flinkgrok.benchmarks.job;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.flink.table.data.RowData;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** How an iteration's file was divided: its size, and the readers' shares of the rows. */
public final class Division implements InternalProfiler {
  static final String FILE_BYTES = "fileBytes";
  static volatile long fileBytes;

  private static final List<Share> SHARES = new CopyOnWriteArrayList<>();

  /** The label of the share of the busiest reader, from 0, and so on down. */
  static String share(int rank) {
    return "share" + rank;
  }

  @Override
  public String getDescription() {
    return "Each reader's share of the rows";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    SHARES.clear();
  }

  @Override
  public List<ScalarResult> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    List<Long> rows =
        SHARES.stream().map(each -> each.rows).sorted(Comparator.reverseOrder()).toList();
    double all = rows.stream().mapToLong(Long::longValue).sum();
    List<ScalarResult> results = new ArrayList<>();
    results.add(new ScalarResult(FILE_BYTES, (double) fileBytes, "B", AggregationPolicy.AVG));
    for (int rank = 0; rank < Integer.parseInt(benchmark.getParam("parallelism")); rank++) {
      double percent = rank < rows.size() ? 100 * rows.get(rank) / all : 0;
      results.add(new ScalarResult(share(rank), percent, "%", AggregationPolicy.AVG));
    }
    return results;
  }

  /** Reads a BIGINT column. Each sink has a copy, and is chained to one reader. */
  static final class Share implements Totals.Measure<RowData> {
    private static final long serialVersionUID = 1L;

    private final int column;
    private long rows;

    Share(int column) {
      this.column = column;
    }

    @Override
    public long applyAsLong(RowData row) {
      if (rows++ == 0) {
        SHARES.add(this);
      }
      return row.isNullAt(column) ? 0 : row.getLong(column);
    }
  }
}
