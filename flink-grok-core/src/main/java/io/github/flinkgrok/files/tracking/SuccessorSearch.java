package io.github.flinkgrok.files.tracking;

import static java.util.Objects.requireNonNull;

import io.github.flinkgrok.files.FileFinder;
import io.github.flinkgrok.files.content.Content;
import io.github.flinkgrok.files.content.FileText;
import io.github.flinkgrok.files.listing.ListedFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Finds where rotation has put a file of a bounded read. One listing serves all the files that had
 * moved before it, and the likely places are tried first.
 */
@Internal
public final class SuccessorSearch {
  private static final int NEIGHBOURS = 8;
  private static final int LISTINGS = 3;

  /** A compressor may round its copy's time down. */
  private static final long TIME_SLACK_MILLIS = 2000;

  private final FileFinder finder;
  private final boolean thorough;
  private final NavigableMap<String, ListedFile> byPath = new TreeMap<>();
  private final Map<List<Long>, List<ListedFile>> byStamp = new HashMap<>();
  private long currentUntil = System.nanoTime();

  /**
   * @param thorough whether a file that is not found fails the job, and so is worth any effort
   */
  public SuccessorSearch(FileFinder finder, boolean thorough) {
    this.finder = finder;
    this.thorough = thorough;
  }

  /** The same log in its new place; with no place if it is gone. */
  public Sighting find(Sighting log) throws IOException {
    ListedFile old = requireNonNull(log.place());
    for (int listings = 0; ; listings++) {

      Sighting found = firstHolding(log, likelyPlaces(old));
      if (found == null && listings > 0 && thorough) {
        found = firstHolding(log, byPath.values().stream());
      }
      if (found != null) {
        return found;
      }
      boolean current =
          System.nanoTime() - currentUntil < 0
              && !old.equals(byPath.get(old.path().toUri().toString()));
      if (listings == LISTINGS || (current && !thorough)) {
        return log.movedTo(null, log.content());
      }
      list();
    }
  }

  private void list() throws IOException {
    long began = System.nanoTime();
    byPath.clear();
    byStamp.clear();
    for (ListedFile file : finder.list()) {
      byPath.put(file.path().toUri().toString(), file);
      byStamp.computeIfAbsent(stamp(file), unused -> new ArrayList<>(1)).add(file);
    }
    // However many files are skipped, listing takes at most a tenth of the time.
    long ended = System.nanoTime();
    currentUntil = ended + 10 * (ended - began);
  }

  /**
   * A renamed file keeps its size, time and inode. A copied or grown one is near it, and no older.
   */
  private Stream<ListedFile> likelyPlaces(ListedFile old) {
    String path = old.path().toUri().toString();
    Stream<ListedFile> near =
        Stream.of(byPath.tailMap(path, true), byPath.headMap(path, false).descendingMap())
            .flatMap(
                side ->
                    side.values().stream()
                        .filter(file -> file.modified() >= old.modified() - TIME_SLACK_MILLIS)
                        .limit(NEIGHBOURS));
    return Stream.concat(byStamp.getOrDefault(stamp(old), List.of()).stream(), near);
  }

  private static List<Long> stamp(ListedFile file) {
    return List.of(file.size(), file.modified(), (long) file.inode());
  }

  private static @Nullable Sighting firstHolding(Sighting log, Stream<ListedFile> files) {
    return files.flatMap(file -> Stream.ofNullable(placedIn(log, file))).findFirst().orElse(null);
  }

  private static @Nullable Sighting placedIn(Sighting log, ListedFile file) {
    try (FileText text = FileText.openSuccessor(file, log.content())) {
      if (!text.holds(log.content())) {
        return null;
      }
      Content its = text.content();
      return log.movedTo(
          file, its.compressed() && log.available() == Content.UNKNOWN ? log.content() : its);
    } catch (IOException e) {
      return null;
    }
  }
}
