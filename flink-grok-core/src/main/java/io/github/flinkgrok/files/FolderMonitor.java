package io.github.flinkgrok.files;

import static java.util.Objects.requireNonNull;

import io.github.flinkgrok.breaker.BreakerSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells, scan by scan, which finished files are new.
 *
 * <p>A path says little about a log: rotation renames it, compresses it, and gives its name to
 * another. So a file that was taken is known by its text. When it is no longer as it was listed it
 * is <em>lost</em>, until a file with its text turns up. If none does, it is forgotten, which keeps
 * the state as small as the folder.
 */
final class FolderMonitor {
  private static final Logger LOG = LoggerFactory.getLogger(FolderMonitor.class);

  /**
   * A file that has been handed over for reading.
   *
   * @param vacated whether it has left its path, as opposed to being written over
   */
  record Taken(LogFile file, boolean vacated) {}

  private static final class Lost {
    final LogFile file;
    boolean vacated;
    long since;

    Lost(LogFile file, boolean vacated, long since) {
      this.file = file;
      this.vacated = vacated;
      this.since = since;
    }

    /** A compressed file can hold no text, with which every text begins. */
    boolean isContinuedBy(byte[] head) {
      return file.start().length() > 0 && file.start().begins(head);
    }
  }

  private record Unchanged(ListedFile file, long since) {}

  private final FileFinder finder;
  private final BreakerSpec breaker;
  private final long quietMillis;

  /** Long enough for the successor of a lost file to be listed and to fall quiet. */
  private final long memoryMillis;

  private final Map<Path, LogFile> present = new LinkedHashMap<>();
  private final List<Lost> lost = new ArrayList<>();
  private Map<Path, Unchanged> untaken = Map.of();

  FolderMonitor(FileOptions options, BreakerSpec breaker, List<Taken> taken, long now) {
    finder = new FileFinder(options);
    this.breaker = breaker;
    quietMillis = options.quietPeriod().toMillis();
    memoryMillis = 2 * (quietMillis + requireNonNull(options.monitorInterval()).toMillis());
    for (Taken each : taken) {
      if (each.vacated() || present.putIfAbsent(pathOf(each.file()), each.file()) != null) {
        lost.add(new Lost(each.file(), each.vacated(), now));
      }
    }
  }

  List<Taken> taken() {
    return Stream.concat(
            present.values().stream().map(file -> new Taken(file, false)),
            lost.stream().map(each -> new Taken(each.file, each.vacated)))
        .toList();
  }

  /**
   * The files to read, oldest first.
   *
   * @throws IOException if a file has changed since it was taken
   */
  List<Found> scan(long now) throws IOException {
    Map<Path, ListedFile> listed = list(now);
    List<Found> finished = examineFinished(now);
    if (!finished.isEmpty()) {
      // A listing is no snapshot: it can show a file under its old name and its new one.
      Map<Path, ListedFile> again = list(now);
      finished.removeIf(each -> !each.file().listed().equals(again.get(pathOf(each.file()))));
      listed = again;
    }
    List<Found> unknown = new ArrayList<>();
    for (Found each : finished) {
      if (!follow(each.file())) {
        unknown.add(each);
      }
    }
    lost.forEach(each -> each.vacated |= present.containsKey(pathOf(each.file)));
    List<Found> fresh = take(unknown);
    watchUnfinished(now);
    // An empty listing may be a volume that is not mounted, and it adds nothing to the state.
    if (!listed.isEmpty()) {
      forget(now);
    }
    return fresh;
  }

  /** Sorts the files into present, lost and untaken. */
  private Map<Path, ListedFile> list(long now) throws IOException {
    Map<Path, ListedFile> listed = new LinkedHashMap<>();
    finder.list().stream()
        .filter(file -> file.size() > 0)
        .forEach(file -> listed.put(file.path(), file));
    for (LogFile file : List.copyOf(present.values())) {
      if (!file.listed().equals(listed.get(pathOf(file)))) {
        present.remove(pathOf(file));
        lost.add(new Lost(file, false, now));
      }
    }
    lost.forEach(each -> each.vacated |= !listed.containsKey(pathOf(each.file)));
    for (Unchanged before : untaken.values()) {
      if (!listed.containsKey(before.file().path())) {
        LOG.warn("{} was renamed, emptied or removed before it was read.", before.file().name());
      }
    }
    Map<Path, Unchanged> waiting = new LinkedHashMap<>();
    for (ListedFile file : listed.values()) {
      Unchanged before = untaken.get(file.path());
      if (!present.containsKey(file.path())) {
        // Our own clock serves where the file system's is ahead.
        Unchanged seen = new Unchanged(file, Math.min(now, file.modified()));
        waiting.put(file.path(), before != null && before.file().equals(file) ? before : seen);
      }
    }
    untaken = waiting;
    return listed;
  }

  private List<Found> examineFinished(long now) throws IOException {
    List<Found> finished = new ArrayList<>();
    for (Unchanged each : untaken.values()) {
      try {
        if (now - each.since() >= quietMillis) {
          finished.add(Found.examine(each.file(), breaker));
        }
      } catch (IOException e) {
        if (finder.list().contains(each.file())) {
          throw e;
        }
      }
    }
    return finished;
  }

  /** Whether this is a lost file again, which is then present under its new name. */
  private boolean follow(LogFile successor) throws IOException {
    for (Lost each : lost) {
      if (each.file.hasTextOf(successor) && !mayBeEdited(each.file, successor)) {
        LOG.info("{} is now {}.", each.file.listed().name(), successor.listed().name());
        lost.remove(each);
        keep(each.file.movedTo(successor));
        return true;
      }
    }
    return false;
  }

  /** A write in place can leave both the start and the size as they were. */
  private static boolean mayBeEdited(LogFile before, LogFile after) {
    return pathOf(before).equals(pathOf(after))
        && before.listed().modified() != after.listed().modified()
        && !before.start().coversAll();
  }

  private List<Found> take(List<Found> unknown) throws IOException {
    List<Found> fresh = new ArrayList<>();
    // A compressed copy is told by the file that it was made from.
    unknown.sort(Comparator.comparing(each -> each.file().compressed()));
    for (Found each : unknown) {
      LogFile file = each.file();
      LogFile original = file.compressed() ? present.get(withoutSuffix(pathOf(file))) : null;
      if (original != null && original.hasTextOf(file)) {
        keep(original.movedTo(file));
      } else if (!awaitsPredecessor(file.listed())) {
        keep(file);
        fresh.add(each);
      }
    }
    fresh.sort(Comparator.comparing(each -> each.file().listed(), ListedFile.OLDEST_FIRST));
    return fresh;
  }

  /** Whether it has taken the place of a file whose fate is not yet known. */
  private boolean awaitsPredecessor(ListedFile file) throws IOException {
    byte[] head = lost.isEmpty() ? null : headOf(file);
    if (head == null) {
      return !lost.isEmpty();
    }
    for (Lost each : lost) {
      if (each.isContinuedBy(head)) {
        throw changed(each.file, file);
      }
    }
    return lost.stream().anyMatch(each -> !each.vacated && pathOf(each.file).equals(file.path()));
  }

  /** Keeps a lost file in mind while it is being copied or compressed, and fails if it grows. */
  private void watchUnfinished(long now) throws IOException {
    for (Unchanged waiting : lost.isEmpty() ? List.<Unchanged>of() : untaken.values()) {
      ListedFile file = waiting.file();
      byte[] head = headOf(file);
      for (Lost each : lost) {
        if (head != null && each.isContinuedBy(head)) {
          if (file.path().equals(pathOf(each.file)) && file.size() > each.file.listed().size()) {
            throw changed(each.file, file);
          }
          each.since = now;
        }
      }
    }
  }

  private void forget(long now) throws IOException {
    for (Lost each : lost) {
      if (now - each.since > memoryMillis && !each.vacated) {
        throw new IOException(
            ("The file %s was written over after it was read, and its earlier text is under no other"
                    + " name. If it was rotated, keep two generations and let 'path' cover their names."
                    + " To have it read as a new file, rename it.")
                .formatted(each.file.listed().name()));
      }
    }
    lost.removeIf(each -> now - each.since > memoryMillis);
  }

  private void keep(LogFile file) {
    present.put(pathOf(file), file);
    untaken.remove(pathOf(file));
  }

  /** Null if the file is half written, or has moved on: a later scan will tell. */
  private static byte @Nullable [] headOf(ListedFile file) {
    try (FileText text = FileText.open(file)) {
      return text.head();
    } catch (IOException e) {
      LOG.debug("Cannot look into {} yet.", file.name(), e);
      return null;
    }
  }

  private static IOException changed(LogFile read, ListedFile now) {
    return new IOException(
        ("The file %s changed after it was read%s. Only finished files can be monitored: leave the"
                + " live file out of 'path', or raise 'source.quiet-period'. To go on without the"
                + " change, move the file away.")
            .formatted(
                read.listed().name(),
                now.path().equals(pathOf(read)) ? "" : ", and is now " + now.name()));
  }

  private static Path withoutSuffix(Path path) {
    return new Path(
        path.toUri().getScheme(),
        path.toUri().getAuthority(),
        FilenameUtils.removeExtension(path.getPath()));
  }

  private static Path pathOf(LogFile file) {
    return file.listed().path();
  }
}
