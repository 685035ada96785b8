package io.github.flinkgrok.files.read;

import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.files.FileMetadata;
import io.github.flinkgrok.files.FileOptions;
import io.github.flinkgrok.files.pruning.FileSelection;
import io.github.flinkgrok.files.pruning.PushDown;
import io.github.flinkgrok.files.tracking.Sighting;
import io.github.flinkgrok.parse.plan.Plan;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.apache.flink.annotation.Internal;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.types.logical.RowType;

/**
 * Files as rows: the plan's columns, then the metadata.
 *
 * @param settings the options that decide where events start, in words
 * @param plan bound with the {@linkplain FileOptions#givenFields path's fields} as given
 */
@Internal
public record LogTable(
    FileOptions files,
    BreakerSpec breaker,
    String settings,
    Plan plan,
    List<FileMetadata> metadata,
    PushDown pushDown)
    implements Serializable {
  public LogTable {
    breaker = breaker.forFields(plan.wantedFields());
    metadata = List.copyOf(metadata);
  }

  public static LogTable of(FileOptions files, ResolvedSpec spec, Plan plan) {
    boolean byTime = spec.breaker().rule().cut().type() == BreakerType.TIMESTAMP;
    String shaping =
        "grok\\.(breaker(?!\\.flush-timeout).*|charset|envelope.*|strip-ansi"
            + (byTime ? "|time\\.(format.*|anchor|scan-bytes))" : ")");
    Map<String, String> settings = new TreeMap<>(spec.options());
    settings.keySet().removeIf(key -> !key.matches(shaping));
    settings.put("grok.breaker", spec.breaker().rule().label());
    return new LogTable(files, spec.breaker(), settings.toString(), plan, List.of(), PushDown.NONE);
  }

  public LogTable select(Plan projected, List<FileMetadata> wanted) {
    return new LogTable(files, breaker, settings, projected, wanted, pushDown);
  }

  /** Only for a bounded read: a followed file changes its name, size and time. */
  public LogTable with(PushDown query) {
    return new LogTable(files, breaker, settings, plan, metadata, query);
  }

  public FileSelection newSelection() {
    return new FileSelection(files, plan, pushDown);
  }

  /** The splits of a log from an offset on. The last one goes on as the log grows. */
  public List<LogSplit> split(Sighting log, long from, int readers, LongSupplier ids) {
    Path path = log.named().path();
    long start = Math.max(from, log.content().start());
    boolean seekable = breaker.seekable() && !log.content().compressed();
    long length = seekable ? log.seen() - start : 0;
    long rangeBytes = files.rangeBytes(length, readers);
    List<LogSplit> splits = new ArrayList<>();
    long next = start;
    for (; next + rangeBytes < start + length; next += rangeBytes) {
      splits.add(
          new LogSplit(
              ids.getAsLong(), log, path, next, next + rangeBytes, true, settings, Position.START));
    }
    boolean ranged = seekable && next > log.content().start();
    splits.add(
        new LogSplit(
            ids.getAsLong(), log, path, next, LogSplit.END, ranged, settings, Position.START));
    return splits;
  }

  /** A metadata column is named by its key. */
  public RowType rowType() {
    List<RowType.RowField> columns = new ArrayList<>(plan.rowType().getFields());
    for (FileMetadata each : metadata) {
      String name = each.key();
      while (plan.rowType().getFieldNames().contains(name)) {
        name = "_" + name;
      }
      columns.add(new RowType.RowField(name, each.type()));
    }
    return new RowType(false, columns);
  }
}
