package io.github.flinkgrok.files.read;

import io.github.flinkgrok.files.FileOptions;
import io.github.flinkgrok.files.content.Content;
import io.github.flinkgrok.files.content.FileText;
import io.github.flinkgrok.files.content.MissingFileException;
import io.github.flinkgrok.files.tracking.Sighting;
import io.github.flinkgrok.files.tracking.SuccessorSearch;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A split's way to the bytes of its log, wherever rotation has put them. */
final class OpenLog implements Closeable {
  private final SuccessorSearch successors;
  private final boolean followed;
  private final long patienceMillis;
  private Sighting log;
  private @Nullable FileText text;
  private @Nullable InputStream stream;
  private long streamOffset;
  private long unreadableSince = Long.MAX_VALUE;

  /** Works with the open file. It may be run again on another that holds the same text. */
  interface Use<R> {
    R apply(FileText text) throws IOException;
  }

  OpenLog(Sighting log, FileOptions options, SuccessorSearch successors) {
    this.log = log;
    this.successors = successors;
    followed = log.logId() != Sighting.NOT_FOLLOWED && options.monitorInterval() != null;
    patienceMillis = followed ? options.rotationMillis() : 0;
  }

  Sighting log() {
    return log;
  }

  boolean isFollowed() {
    return followed;
  }

  /** Whether no later sighting will bring more bytes. */
  boolean hasEnded() {
    return !followed || log.gone();
  }

  boolean hasBytesFrom(long offset) {
    return log.place() != null && offset < log.available();
  }

  /** Closes the file if its text has moved or grown. */
  void sighted(Sighting latest) throws IOException {
    boolean same = latest.content().equals(log.content());
    if (!same || !Objects.equals(latest.place(), log.place())) {
      close();
    }
    if (latest.place() == null) {
      unreadableSince = Long.MAX_VALUE;
    }
    // Only a reader learns how long a compressed text is.
    log = same && latest.seen() == Content.UNKNOWN ? latest.withLength(log.seen()) : latest;
  }

  /**
   * Fills the buffer from a start on, as far as the text goes.
   *
   * @return the number of bytes, or null if the file has moved and the next poll has to say where
   */
  @Nullable Integer read(long offset, byte[] buffer, int start, long now) throws IOException {
    return use(
        now,
        file -> {
          if (stream == null || streamOffset != offset) {
            stream = file.from(offset);
          }
          int wanted = (int) Math.min(buffer.length - start, log.available() - offset);
          int count = stream.readNBytes(buffer, start, wanted);
          file.checkUnchanged();
          streamOffset = offset + count;
          if (count < wanted) {
            log = log.withLength(streamOffset);
          }
          return count;
        });
  }

  /** Null if the file is not at its place. */
  <R> @Nullable R use(long now, Use<R> use) throws IOException {
    while (log.place() != null) {
      try {
        if (text == null) {
          text = FileText.openExactly(log.place(), log.content());
        }
        R result = use.apply(text);
        unreadableSince = Long.MAX_VALUE;
        return result;
      } catch (MissingFileException e) {
        close();
        if (followed) {
          noteMiss(e, now);
          return null;
        }
        log = successors.find(log);
      }
    }
    return null;
  }

  /**
   * The next poll brings the file's new place, or another try: an NFS client may just lag behind.
   */
  private void noteMiss(MissingFileException miss, long now) throws IOException {
    boolean polled = now > 0;
    unreadableSince = polled ? Math.min(unreadableSince, now) : unreadableSince;
    if (polled && now - unreadableSince > patienceMillis) {
      throw new IOException(
          "The JobManager sees %s, but this TaskManager does not. They must share its file system."
              .formatted(log.named().name()),
          miss);
    }
  }

  @Override
  public void close() throws IOException {
    FileText open = text;
    text = null;
    stream = null;
    if (open != null) {
      open.close();
    }
  }
}
