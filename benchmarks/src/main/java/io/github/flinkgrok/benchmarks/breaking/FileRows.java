package io.github.flinkgrok.benchmarks.breaking;

import io.github.flinkgrok.benchmarks.job.Totals;
import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.ColumnList;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.files.GrokBulkFormat;
import io.github.flinkgrok.parse.plan.Binding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryStringData;

/** Runs the SQL format's own file reader on this thread, without a cluster around it. */
final class FileRows {
  private final GrokBulkFormat format;
  private final ToLongFunction<RowData> measure;

  FileRows(Map<String, String> options, String columns, ToLongFunction<RowData> measure) {
    ResolvedSpec spec = ResolvedSpec.fromOptions(options, BreakerType.LINE);
    format =
        new GrokBulkFormat(
            spec.breaker(),
            spec.bind(Binding.declared(ColumnList.parse(columns))),
            TypeInformation.of(RowData.class));
    this.measure = measure;
  }

  Totals read(Path file) throws IOException {
    long size = Files.size(file);
    var path = new org.apache.flink.core.fs.Path(file.toUri());
    long rows = 0;
    long sum = 0;
    try (var reader =
        format.createReader(new Configuration(), new FileSourceSplit("", path, 0, size, 0, size))) {
      for (var batch = reader.readBatch(); batch != null; batch = reader.readBatch()) {
        for (var row = batch.next(); row != null; row = batch.next()) {
          rows++;
          sum += measure.applyAsLong(row.getRecord());
        }
        batch.releaseBatch();
      }
    }
    return new Totals(rows, sum);
  }

  static int textBytes(RowData row, int column) {
    return ((BinaryStringData) row.getString(column)).getSizeInBytes();
  }
}
