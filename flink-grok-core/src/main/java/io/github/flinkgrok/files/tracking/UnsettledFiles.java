package io.github.flinkgrok.files.tracking;

import static java.util.Objects.requireNonNull;

import io.github.flinkgrok.files.FileOptions;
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

  private record Wait(long since, boolean fromTheStart) {}

  private record Failures(long since, int polls) {}

  private final long quietMillis;
  private final long rotationMillis;
  private Map<Stamp, Wait> waits = new HashMap<>();
  private final Set<ListedFile> unsettled = new HashSet<>();
  private boolean started;

  /** The files that have failed to open in every poll up to the last, and those of this poll. */
  private Map<Path, Failures> failedBefore = Map.of();

  private Map<Path, Failures> failedNow = new HashMap<>();

  UnsettledFiles(FileOptions options) {
    quietMillis = options.quietPeriod().toMillis();
    rotationMillis = options.rotationMillis();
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
    failedBefore = failedNow;
    failedNow = new HashMap<>();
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

  /** A file that is being written or rotated can fail to open. Not for long, though. */
  void failed(ListedFile file, IOException failure, long now) throws IOException {
    Failures before = failedBefore.getOrDefault(file.path(), new Failures(now, 0));
    failedNow.put(file.path(), new Failures(before.since(), before.polls() + 1));
    boolean forLong = isQuiet(file, now) || now - before.since() >= rotationMillis;
    if (failure instanceof AccessDeniedException || (forLong && before.polls() + 1 >= ATTEMPTS)) {
      throw failure;
    }
    LOG.debug("{} is left to the next poll.", file.name(), failure);
  }

  /** Whether this poll could not look into a file, which may be any log that seems lost. */
  boolean anyFailed() {
    return !failedNow.isEmpty();
  }

  private Wait waitOf(ListedFile file) {
    return requireNonNull(waits.get(Stamp.of(file)));
  }
}
