package io.github.flinkgrok.files.read;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.files.FileFinder;
import io.github.flinkgrok.files.listing.ListedFile;
import io.github.flinkgrok.files.tracking.SuccessorSearch;
import io.github.flinkgrok.row.RejectCounter;
import io.github.flinkgrok.row.RowOutput;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;

/** What the splits of one reader share. They take turns, so at most one file is open. */
final class ReadingTools<T> {
  final LogTable table;
  final BatchBuilder<T> batches;
  final Breaker wholeFileBreaker;
  final UnfinishedLines unfinishedLines;
  final SuccessorSearch successors;
  final Counter bytesIn;
  final Counter missingFiles;
  private final FileFinder finder;

  ReadingTools(LogTable table, RowOutput<T> output, MetricGroup metrics, Counter bytesIn) {
    this.table = table;
    this.bytesIn = bytesIn;
    RejectCounter.Scope scope =
        table.files().monitorInterval() == null
            ? RejectCounter.Scope.FILE
            : RejectCounter.Scope.FOLLOWED_FILE;
    batches = new BatchBuilder<>(table.plan(), scope, output, metrics);
    wholeFileBreaker = table.breaker().newBreaker("");
    unfinishedLines = new UnfinishedLines(table.breaker());
    finder = new FileFinder(table.files());
    successors = new SuccessorSearch(finder, !table.files().skipMissingFiles());
    missingFiles = metrics.addGroup("grok").counter("missingFiles");
  }

  /** Gives the rows that follow the columns and the time of a split's file. */
  void describe(LogSplit split) {
    ListedFile file = split.log().named();
    batches.describe(
        FileColumns.of(file, split.firstPath(), finder.fields(file), table.metadata()),
        file.modified());
  }
}
