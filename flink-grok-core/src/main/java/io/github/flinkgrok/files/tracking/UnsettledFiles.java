package io.github.flinkgrok.files.tracking;

import static java.util.Objects.requireNonNull;

import io.github.flinkgrok.files.listing.ListedFile;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.core.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The changed files that a poll could not yet place: since when they are as they are, and why. */
final class UnsettledFiles {
  private static final Logger LOG = LoggerFactory.getLogger(UnsettledFiles.class);
  private static final int ATTEMPTS = 5;

  /** What stays the same when a file is renamed. */
  private record Stamp(long size, long modified, int inode) {
    static Stamp of(ListedFile file) {
      return new Stamp(file.size(), file.modified(), file.inode());
    }
  }

  private static final class Wait {
    final long since;
    final boolean fromTheStart;
    int failures;

    Wait(long since, boolean fromTheStart) {
      this.since = since;
      this.fromTheStart = fromTheStart;
    }
  }

  private final long quietMillis;
  private Map<Stamp, Wait> waits = new HashMap<>();
  private final Set<ListedFile> unsettled = new HashSet<>();
  private boolean started;

  UnsettledFiles(long quietMillis) {
    this.quietMillis = quietMillis;
  }

  /**
   * Begins a poll with its changed files, and warns of those that have gone unread since the last.
   */
  void begin(List<ListedFile> changed, long now) {
    Map<Stamp, Wait> before = waits;
    waits = new HashMap<>();
    Set<Path> paths = new HashSet<>();
    for (ListedFile file : changed) {
      // Only of the files that were there before us does their own time have to do.
      Wait fresh = new Wait(started ? now : Math.min(now, file.modified()), !started);
      waits.put(Stamp.of(file), before.getOrDefault(Stamp.of(file), fresh));
      paths.add(file.path());
    }
    for (ListedFile file : unsettled) {
      if (file.isNamedAsCompressed()
          && !waits.containsKey(Stamp.of(file))
          && !paths.contains(file.path())) {
        LOG.warn(
            "{} was removed or renamed before it had been quiet for long enough to be read.",
            file.name());
      }
    }
    unsettled.clear();
    unsettled.addAll(changed);
    started = true;
  }

  void settle(ListedFile file) {
    unsettled.remove(file);
  }

  boolean isQuiet(ListedFile file, long now) {
    return now - waitOf(file).since >= quietMillis;
  }

  /** Whether a file that was there at the start, and may hold the oldest rows, still waits. */
  boolean anyFromTheStart() {
    return unsettled.stream().anyMatch(file -> waitOf(file).fromTheStart);
  }

  /** A file that is being written or rotated can fail to open. One that stays as it is must not. */
  void failed(ListedFile file, IOException failure, long now) throws IOException {
    if (failure instanceof AccessDeniedException
        || (isQuiet(file, now) && ++waitOf(file).failures >= ATTEMPTS)) {
      throw failure;
    }
    LOG.debug("{} is left to the next poll.", file.name(), failure);
  }

  private Wait waitOf(ListedFile file) {
    return requireNonNull(waits.get(Stamp.of(file)));
  }
}
