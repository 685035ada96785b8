package io.github.flinkgrok.files;

import java.util.List;
import org.apache.flink.annotation.Internal;

/** What a checkpoint keeps of the enumerator. */
@Internal
public final class SourceState {
  static final SourceState INITIAL =
      new SourceState(false, 0, Long.MIN_VALUE, List.of(), List.of());

  /** Whether the path has been listed at least once. */
  final boolean listed;

  final long nextSplitId;

  /** The highest watermark that any split has reached. */
  final long reached;

  final List<LogSplit> pending;
  final List<TakenFile> taken;

  SourceState(
      boolean listed,
      long nextSplitId,
      long reached,
      List<LogSplit> pending,
      List<TakenFile> taken) {
    this.listed = listed;
    this.nextSplitId = nextSplitId;
    this.reached = reached;
    this.pending = pending;
    this.taken = taken;
  }
}
