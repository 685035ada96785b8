package io.github.flinkgrok.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.ColumnList;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.files.read.LogSplit;
import io.github.flinkgrok.files.read.LogTable;
import io.github.flinkgrok.files.read.Position;
import io.github.flinkgrok.files.read.SplitScheduler;
import io.github.flinkgrok.files.read.SplitUpdate;
import io.github.flinkgrok.files.source.LogFileSource;
import io.github.flinkgrok.files.source.SourceState;
import io.github.flinkgrok.files.tracking.FolderSnapshot;
import io.github.flinkgrok.files.tracking.Sighting;
import io.github.flinkgrok.parse.plan.Binding;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.row.RowOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.SimpleCounter;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.util.function.ThrowingConsumer;

/**
 * A source's reader over a folder, without a cluster. Rows are raw text, error, offset and id, or
 * those of the key {@code columns}.
 */
public final class Reading {
  /** A row, and the split that a checkpoint right after it would hold. */
  record Read(String row, LogSplit rest) {}

  final LogTable table;
  final Counter bytesIn = new SimpleCounter();
  final Counter missingFiles = new SimpleCounter();
  final SimpleVersionedSerializer<LogSplit> splits;
  final SimpleVersionedSerializer<SourceState> states;
  private final SplitScheduler<RowData> scheduler;

  Reading(Object path, boolean rejectsAreRows, String... keysAndValues) {
    Map<String, String> grok = new HashMap<>();
    Configuration files = new Configuration().set(FileOptions.PATH, path.toString());
    for (int i = 0; i < keysAndValues.length; i += 2) {
      if (keysAndValues[i].startsWith("grok.")) {
        grok.put(keysAndValues[i], keysAndValues[i + 1]);
      } else {
        files.setString(keysAndValues[i], keysAndValues[i + 1]);
      }
    }
    ResolvedSpec spec = ResolvedSpec.fromOptions(grok, BreakerType.LINE);
    LogicalType text = VarCharType.STRING_TYPE;
    RowType columns =
        rejectsAreRows
            ? RowType.of(
                new LogicalType[] {text, text, text, new BigIntType()},
                new String[] {"_raw", "_unmatched_rows", "_error", "_offset"})
            : RowType.of(new LogicalType[] {text}, new String[] {"_raw"});
    String declared = files.getString("columns", "");
    Plan plan =
        spec.bind(Binding.declared(declared.isEmpty() ? columns : ColumnList.parse(declared)));
    table =
        LogTable.of(FileOptions.read(files, spec.library()), spec, plan)
            .select(plan, rejectsAreRows ? List.of(FileMetadata.ROW_ID) : List.of());
    LogFileSource<RowData> source =
        new LogFileSource<>(table, RowOutput::ofRowData, TypeInformation.of(RowData.class), null);
    splits = source.getSplitSerializer();
    states = source.getEnumeratorCheckpointSerializer();
    scheduler = newScheduler();
  }

  SplitScheduler<RowData> newScheduler() {
    MetricGroup metrics =
        new UnregisteredMetricsGroup() {
          @Override
          public Counter counter(String name) {
            return name.equals("missingFiles") ? missingFiles : new SimpleCounter();
          }

          @Override
          public MetricGroup addGroup(String name) {
            return this;
          }
        };
    return new SplitScheduler<>(table, RowOutput.ofRowData(table.rowType()), metrics, bytesIn);
  }

  /** The oldest file, as the enumerator finds it. */
  Sighting file() throws IOException {
    return FolderSnapshot.take(table.files(), table.newSelection()).get(0);
  }

  LogSplit range(Sighting file, long from, long to) {
    return new LogSplit(
        0, file, file.named().path(), from, to, true, table.settings(), Position.START);
  }

  /** The rows of all files, in the order in which one reader gets them. */
  List<String> rows() throws IOException {
    List<String> rows = new ArrayList<>();
    for (Sighting file : FolderSnapshot.take(table.files(), table.newSelection())) {
      rows.addAll(rows(whole(file)));
    }
    return rows;
  }

  LogSplit whole(Sighting file) {
    return table.split(file, 0, 1, () -> 0).get(0);
  }

  LogSplit wholeFile() throws IOException {
    return whole(file());
  }

  List<String> rows(LogSplit split) throws IOException {
    return read(split).stream().map(Read::row).toList();
  }

  /** The split goes through its serializer first. */
  List<Read> read(LogSplit split) throws IOException {
    List<Read> rows = new ArrayList<>();
    read(split, rows::add);
    return rows;
  }

  void read(LogSplit split, ThrowingConsumer<Read, IOException> rows) throws IOException {
    scheduler.add(splits.deserialize(splits.getVersion(), splits.serialize(split)));
    for (SplitUpdate<RowData> update; (update = scheduler.next()) != null; ) {
      for (int i = 0; i < update.rows().size(); i++) {
        rows.accept(
            new Read(
                text(update.rows().row(i)), update.before().after(update.rows().progressAfter(i))));
      }
    }
  }

  String text(RowData row) {
    return IntStream.range(0, row.getArity())
        .mapToObj(i -> RowData.createFieldGetter(table.rowType().getTypeAt(i), i))
        .map(getter -> String.valueOf(getter.getFieldOrNull(row)))
        .collect(Collectors.joining("|"));
  }

  /** Compresses the text if the name says so. */
  public static java.nio.file.Path write(java.nio.file.Path file, byte[] text) throws IOException {
    Files.createDirectories(file.getParent());
    OutputStream stored = Files.newOutputStream(file);
    try (OutputStream out =
        file.toString().endsWith(".gz") ? new GZIPOutputStream(stored) : stored) {
      out.write(text);
    }
    return file;
  }

  public static java.nio.file.Path write(java.nio.file.Path file, String text) throws IOException {
    return write(file, text.getBytes(UTF_8));
  }

  static String numbers(int from, int to) {
    return IntStream.range(from, to).mapToObj(n -> n + "\n").collect(Collectors.joining());
  }
}
