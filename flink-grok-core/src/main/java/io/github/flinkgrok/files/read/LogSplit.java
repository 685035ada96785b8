package io.github.flinkgrok.files.read;

import io.github.flinkgrok.files.content.Content;
import io.github.flinkgrok.files.tracking.Sighting;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.core.fs.Path;

/**
 * The events of a log that start at an offset from {@code from} up to {@code to}.
 *
 * @param firstPath where the log was found, which its row ids keep to
 * @param ranged whether its breaker begins at {@code from}. If not, it begins at the text's start,
 *     and passes over the events before
 * @param settings the options that shaped the position and the range; empty in state of version 1
 */
@Internal
public record LogSplit(
    long id,
    Sighting log,
    Path firstPath,
    long from,
    long to,
    boolean ranged,
    String settings,
    Position position)
    implements SourceSplit {
  /** The end of a split that goes on as long as its log. */
  public static final long END = Long.MAX_VALUE;

  @Override
  public String splitId() {
    return Long.toString(id);
  }

  public LogSplit at(Position reached) {
    return new LogSplit(id, log, firstPath, from, to, ranged, settings, reached);
  }

  public LogSplit with(Sighting latest) {
    return new LogSplit(id, latest, firstPath, from, to, ranged, settings, position);
  }

  /** The same with the progress in the batch that comes after its position. */
  public LogSplit after(EventCount progress) {
    return at(position.with(position.flush(), progress));
  }

  /** The bytes that are known to be left. Those of a compressed file count as they are stored. */
  public long unreadBytes() {
    long length = log.seen() == Content.UNKNOWN ? log.content().size() : log.seen();
    return Math.max(0, Math.min(to, length) - Math.max(from, position.offset()));
  }

  @Override
  public String toString() {
    return log.named().name() + (from == 0 && to == END ? "" : ", from byte " + from);
  }
}
