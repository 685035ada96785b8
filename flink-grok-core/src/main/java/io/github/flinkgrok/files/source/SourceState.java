package io.github.flinkgrok.files.source;

import io.github.flinkgrok.files.read.LogSplit;
import io.github.flinkgrok.files.tracking.KnownFile;
import java.util.List;
import org.apache.flink.annotation.Internal;

/**
 * What a checkpoint keeps of the enumerator.
 *
 * @param listed whether the path has been listed at least once
 * @param reached the highest watermark that any split has reached
 * @param pending the splits that wait for a reader
 * @param leftOutBy the clauses of the query for which files or rows have been left unread
 */
@Internal
public record SourceState(
    boolean listed,
    long nextSplitId,
    long nextLogId,
    long reached,
    List<LogSplit> pending,
    List<KnownFile> known,
    List<String> leftOutBy) {
  static final SourceState INITIAL =
      new SourceState(false, 0, 0, Long.MIN_VALUE, List.of(), List.of(), List.of());
}
