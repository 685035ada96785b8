package io.github.flinkgrok.files.read;

import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.breaker.Envelope;
import io.github.flinkgrok.files.FileOptions;
import io.github.flinkgrok.files.read.Position.Flush;
import io.github.flinkgrok.files.read.Position.Held;
import io.github.flinkgrok.files.tracking.Sighting;

/**
 * Says when the silence of a followed log ends what is pending in it. All times are those of the
 * JobManager's polls, so a reader that is slow or cut off takes no delay for silence.
 */
final class FlushTimer {
  private final long quietMillis;
  private final long eventMillis;
  private final boolean hasStreams;

  // An envelope's stream that has begun no line after this offset has been silent since this time.
  private long markedOffset;
  private long markedAt;

  FlushTimer(FileOptions files, BreakerSpec breaker) {
    quietMillis = files.quietPeriod().toMillis();
    // Without a quiet period, files arrive whole.
    eventMillis =
        UnfinishedLines.readsDocuments(breaker) || quietMillis == 0
            ? quietMillis
            : breaker.flushTimeout().toMillis();
    hasStreams = breaker.decoding().envelope() != Envelope.NONE;
  }

  boolean isQuiet(Sighting log, long now) {
    return isSilent(log, now, quietMillis);
  }

  /** For a log that has been read as far as it was seen. */
  Flush due(Position position, Sighting log, long now) {
    boolean halfALine = position.unfinishedLine().length > 0 || position.held() == Held.HALF_A_LINE;
    if (halfALine && isQuiet(log, now)) {
      return new Flush(Flush.Kind.LINE, 0);
    }
    if (position.held() == Held.EVENT && isSilent(log, now, eventMillis)) {
      return new Flush(Flush.Kind.EVENT, 0);
    }
    if (hasStreams && position.held() == Held.EVENT && now - markedAt >= Math.max(1, eventMillis)) {
      Flush streams = new Flush(Flush.Kind.STREAMS, markedOffset);
      markedOffset = position.offset() - position.unfinishedLine().length;
      markedAt = now;
      return streams;
    }
    return Flush.NONE;
  }

  /** A compressed file has been quiet before it is handed out. */
  private static boolean isSilent(Sighting log, long now, long millis) {
    return log.content().compressed() || millis == 0 || now - log.changedAt() >= millis;
  }
}
