package io.github.flinkgrok.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.ResolvedSpec;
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
import org.apache.flink.configuration.Configuration;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.SimpleCounter;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarCharType;

/** A source's reader over a folder, without a cluster. Rows are raw text, error, offset and id. */
final class Reading {
  /** A row, and the split that a checkpoint right after it would hold. */
  record Read(String row, LogSplit rest) {}

  final LogTable table;
  final Counter bytesIn = new SimpleCounter();
  final Counter missingFiles = new SimpleCounter();
  private final SplitOpener<RowData> opener;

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
    Plan plan = spec.bind(Binding.declared(columns));
    table =
        new LogTable(
            FileOptions.read(files, grok),
            spec.breaker(),
            plan,
            rejectsAreRows ? List.of(FileMetadata.ROW_ID) : List.of());
    opener =
        new SplitOpener<>(
            table,
            RowOutput.ofRowData(table.rowType()),
            new UnregisteredMetricsGroup(),
            bytesIn,
            missingFiles);
  }

  /** The oldest file, as the enumerator finds it. */
  LogFile file() throws IOException {
    return found().file();
  }

  Found found() throws IOException {
    return FolderSnapshot.take(table.files(), table.breaker()).get(0);
  }

  static LogSplit range(LogFile file, long from, long to) {
    return new LogSplit(0, file, from, to, Position.START);
  }

  LogSplit wholeFile() throws IOException {
    return range(file(), 0, LogSplit.END);
  }

  List<String> rows(LogSplit split) throws IOException {
    return read(split).stream().map(Read::row).toList();
  }

  /** The split goes through its serializer first. */
  List<Read> read(LogSplit split) throws IOException {
    LogSplit restored = Serializers.SPLIT.deserialize(1, Serializers.SPLIT.serialize(split));
    List<Read> rows = new ArrayList<>();
    try (LogFileReader<RowData> reader = opener.open(restored)) {
      for (var batch = reader == null ? null : reader.readBatch();
          batch != null;
          batch = reader.readBatch()) {
        for (var next = batch.next(); next != null; next = batch.next()) {
          Position position = new Position(batch.mark(), next.getRecordSkipCount());
          rows.add(new Read(text(next.getRecord()), split.at(position)));
        }
      }
    }
    return rows;
  }

  private String text(RowData row) {
    return IntStream.range(0, row.getArity())
        .mapToObj(i -> RowData.createFieldGetter(table.rowType().getTypeAt(i), i))
        .map(getter -> String.valueOf(getter.getFieldOrNull(row)))
        .collect(Collectors.joining("|"));
  }

  /** Compresses the text if the name says so. */
  static java.nio.file.Path write(java.nio.file.Path file, byte[] text) throws IOException {
    Files.createDirectories(file.getParent());
    OutputStream stored = Files.newOutputStream(file);
    try (OutputStream out =
        file.toString().endsWith(".gz") ? new GZIPOutputStream(stored) : stored) {
      out.write(text);
    }
    return file;
  }

  static java.nio.file.Path write(java.nio.file.Path file, String text) throws IOException {
    return write(file, text.getBytes(UTF_8));
  }

  static String numbers(int from, int to) {
    return IntStream.range(from, to).mapToObj(n -> n + "\n").collect(Collectors.joining());
  }
}
