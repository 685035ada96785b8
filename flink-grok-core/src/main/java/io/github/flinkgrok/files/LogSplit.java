package io.github.flinkgrok.files;

import org.apache.flink.annotation.Internal;
import org.apache.flink.api.connector.source.SourceSplit;

/** The events of a file that start at an offset from {@code from} up to {@code to}. */
@Internal
public final class LogSplit implements SourceSplit {
  /** The end of a split that is a whole file. */
  static final long END = Long.MAX_VALUE;

  final long id;
  final LogFile file;
  final long from;
  final long to;
  final Position position;

  LogSplit(long id, LogFile file, long from, long to, Position position) {
    this.id = id;
    this.file = file;
    this.from = from;
    this.to = to;
    this.position = position;
  }

  @Override
  public String splitId() {
    return Long.toString(id);
  }

  boolean isWholeFile() {
    return to == END;
  }

  LogSplit at(Position reached) {
    return new LogSplit(id, file, from, to, reached);
  }

  @Override
  public String toString() {
    return file.listed().name() + (isWholeFile() ? "" : ", bytes " + from + " to " + to);
  }
}
