package io.github.flinkgrok.files.tracking;

import static java.util.Objects.requireNonNull;

import io.github.flinkgrok.files.FileFinder;
import io.github.flinkgrok.files.FileOptions;
import io.github.flinkgrok.files.content.Content;
import io.github.flinkgrok.files.content.Fingerprint;
import io.github.flinkgrok.files.listing.ListedFile;
import io.github.flinkgrok.files.tracking.KnownFile.CopyOf;
import io.github.flinkgrok.files.tracking.KnownFile.Role;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows the logs of a path from poll to poll, by their content.
 *
 * <p>Rotation renames a log, copies it, compresses it, and gives its name to another. So each file
 * that has changed is asked which known text it continues. One that continues none is a new log,
 * unless it is a copy in the making. A log that no file continues is kept in mind for the time that
 * a rotation may take, and is then gone. A file that has not changed is not opened.
 */
@Internal
public final class FolderTracker {
  private static final Logger LOG = LoggerFactory.getLogger(FolderTracker.class);

  /** A log to follow, whose events from this offset on are wanted. */
  public record NewLog(Sighting sighting, long from) {}

  /**
   * What one poll has found.
   *
   * @param changes of the logs that are followed
   * @param backlog whether a file that was there at the start cannot be handed out yet
   */
  public record Poll(long time, List<NewLog> newLogs, List<Sighting> changes, boolean backlog) {}

  private final FileOptions options;
  private final FileFinder finder;
  private final UnsettledFiles unsettled;
  private final Map<Path, KnownFile> present = new HashMap<>();
  private final Map<Long, KnownFile> lost = new LinkedHashMap<>();
  private final Map<Long, Long> lostSince = new HashMap<>();
  private long nextId;
  private boolean passesOverAll;

  // The poll that is under way.
  private long now;
  private List<NewLog> newLogs = new ArrayList<>();
  private List<Sighting> changes = new ArrayList<>();

  /**
   * Goes on from saved files, if there are any.
   *
   * @param polledBefore whether the job that saved these files had begun
   */
  public FolderTracker(
      FileOptions options, List<KnownFile> known, long nextId, boolean polledBefore, long now) {
    this.options = options;
    this.nextId = nextId;
    finder = new FileFinder(options);
    unsettled = new UnsettledFiles(options);
    passesOverAll = options.startAtEnd() && !polledBefore;
    for (KnownFile saved : known) {
      KnownFile file = saved.as(saved.role(), now);
      if (present.putIfAbsent(file.listed().path(), file) != null) {
        lost.put(file.id(), file);
      }
    }
  }

  /** For a checkpoint. */
  public List<KnownFile> known() {
    return Stream.concat(present.values().stream(), lost.values().stream()).toList();
  }

  public long nextId() {
    return nextId;
  }

  /** The latest sighting of every log that is followed. */
  public List<Sighting> sightings() {
    return Stream.concat(
            present.values().stream()
                .filter(file -> file.role() == Role.FOLLOWED)
                .map(file -> file.sightedIn(file)),
            lost.values().stream()
                .filter(file -> file.role() == Role.FOLLOWED)
                .map(file -> file.sightedIn(null)))
        .toList();
  }

  /**
   * Lists the files, and places those that have changed.
   *
   * @param time the clock's, before the listing
   */
  public Poll poll(long time) throws IOException {
    now = time;
    newLogs = new ArrayList<>();
    changes = new ArrayList<>();
    List<ListedFile> listing = finder.list();
    Map<Path, KnownFile> displaced = displace(listing);
    List<ListedFile> changed =
        listing.stream()
            .filter(file -> !file.isBlank() && !present.containsKey(file.path()))
            .toList();
    unsettled.begin(changed, now);

    // A new compressed file is not even opened before it is quiet.
    boolean anyMoved = !displaced.isEmpty() || !lost.isEmpty();
    Matching matching =
        new Matching(displaced, lost, unsettled, options.quietPeriod().toMillis(), now);
    matching.run(
        changed.stream()
            .filter(file -> anyMoved || !file.isNamedAsCompressed() || isReady(file))
            .toList());
    lost.clear();
    matching.unclaimed().forEach(file -> lost.put(file.id(), file));
    lostSince.keySet().retainAll(lost.keySet());
    matching.continued.forEach(claim -> advance(claim.earlier(), claim.file()));
    if (!matching.disturbed) {
      admit(matching.unplaced);
      passesOverAll = false;
    }
    settleLost(listing.isEmpty());
    return new Poll(now, newLogs, changes, unsettled.anyFromTheStart());
  }

  /**
   * Takes out the files that are not listed as they were, and the copies that may now replace them.
   */
  private Map<Path, KnownFile> displace(List<ListedFile> listing) {
    Map<Path, KnownFile> displaced = new HashMap<>(present);
    for (ListedFile file : listing) {
      displaced.computeIfPresent(
          file.path(), (path, known) -> known.listed().equals(file) ? null : known);
    }
    Set<Long> ids = displaced.values().stream().map(KnownFile::id).collect(Collectors.toSet());
    for (KnownFile file : present.values()) {
      if (file.isCopy()
          && (ids.contains(file.copyOf().original())
              || lost.containsKey(file.copyOf().original()))) {
        displaced.put(file.listed().path(), file);
      }
    }
    displaced.keySet().forEach(present::remove);
    return displaced;
  }

  private boolean isReady(ListedFile compressed) {
    return passesOverAll || unsettled.isQuiet(compressed, now);
  }

  private KnownFile advance(KnownFile earlier, Inspected successor) {
    lost.remove(earlier.id());
    KnownFile file = earlier.continuedIn(successor, now);
    if (earlier.role() != Role.PASSED || !earlier.isExtendedBy(successor)) {
      return keep(file);
    }
    if (earlier.textLength() != Content.UNKNOWN) {
      return follow(file, earlier.textLength());
    }
    LOG.warn(
        "{} has grown since it was passed over. Where its text ended is not known, so all of it is read.",
        file.listed().name());
    return follow(file, 0);
  }

  private void admit(List<Matching.Unplaced> unplaced) throws IOException {
    List<Matching.Unplaced> ready =
        unplaced.stream()
            .filter(each -> !each.file().content().compressed() || isReady(each.file().listed()))
            .sorted(Comparator.comparing(Matching.Unplaced::file, Matching.ORIGINALS_FIRST))
            .toList();
    if (ready.isEmpty()) {
      return;
    }
    Originals originals = new Originals();
    present.values().forEach(originals::add);
    lost.values().forEach(originals::addLost);
    // A head that several files share is a banner, and says nothing of an edit.
    Map<Fingerprint, Long> heads =
        known().stream()
            .collect(Collectors.groupingBy(file -> file.content().head(), Collectors.counting()));
    Map<Path, KnownFile> lostByPath = new HashMap<>();
    for (KnownFile file : lost.values()) {
      if (heads.getOrDefault(file.content().head(), 0L) == 1) {
        lostByPath.put(file.listed().path(), file);
      }
    }
    for (Matching.Unplaced each : ready) {
      Inspected file = each.file();
      if (each.predecessor() != null || !isEdited(lostByPath.get(file.listed().path()), file)) {
        try {
          Originals.Copy copy =
              passesOverAll || file.content().isEmpty() ? null : originals.of(file, now);
          originals.add(copy == null ? admitLog(each) : admitCopy(each, copy));
        } catch (IOException e) {
          unsettled.failed(file.listed(), e, now);
        }
      }
    }
  }

  private KnownFile admitLog(Matching.Unplaced unplaced) {
    Inspected each = unplaced.file();
    if (unplaced.predecessor() != null) {
      return advance(unplaced.predecessor(), each);
    }
    KnownFile file = KnownFile.passed(nextId++, each.listed(), each.content(), each.textLength());
    if (each.content().isEmpty()) {
      return keep(file.as(Role.COPY, now));
    }
    return passesOverAll ? keep(file.as(Role.PASSED, now)) : follow(file, 0);
  }

  private KnownFile admitCopy(Matching.Unplaced unplaced, Originals.Copy copy) {
    Inspected each = unplaced.file();
    KnownFile file = KnownFile.passed(nextId++, each.listed(), each.content(), copy.textLength());
    KnownFile original = copy.original();
    long originalId = original.isCopy() ? original.copyOf().original() : original.id();
    KnownFile grown = unplaced.grownCopy();
    KnownFile before = grown != null && grown.copyOf().original() == originalId ? grown : null;
    // A file that is written in step with another must not wait for ever, as a slow copy may.
    long target = before == null ? original.textLength() : before.copyOf().target();
    long since = before == null || before.textLength() < target ? now : before.changedAt();
    CopyOf of =
        new CopyOf(
            originalId,
            target,
            unplaced.predecessor() == null ? CopyOf.NO_FILE : unplaced.predecessor().id());
    boolean compressedBeside =
        each.content().compressed()
            && each.listed().pathWithoutSuffix().equals(original.listed().path().toString());
    return keep(file.asCopy(compressedBeside ? Role.COPY : Role.POSSIBLE_COPY, of, since));
  }

  /**
   * Whether a file has the name and the long head of a lost log, but not its end. Reading it would
   * repeat rows, so it waits for the log to turn up elsewhere, and fails if that does not.
   */
  private boolean isEdited(@Nullable KnownFile log, Inspected file) throws IOException {
    if (log == null
        || log.isCopy()
        || log.content().isShort()
        || !log.content().head().equals(file.content().head())) {
      return false;
    }
    if (isOverdue(log) && !options.skipMissingFiles()) {
      throw new IOException(
          ("The file %s was shortened or edited after it was read, so reading it again would repeat rows."
                  + " Move it away, or set 'source.skip-missing-files' to read it as a new file.")
              .formatted(file.listed().name()));
    }
    return !isOverdue(log);
  }

  /**
   * Lets a shorter copy stand in for a lost log, gives up on those that stay lost, and frees idle
   * copies.
   */
  private void settleLost(boolean nothingListed) {
    Map<Long, KnownFile> standIns = new HashMap<>();
    List<KnownFile> copies = present.values().stream().filter(KnownFile::isCopy).toList();
    for (KnownFile copy : copies) {
      KnownFile log = lost.get(copy.copyOf().original());
      if (log != null && copy.textLength() <= log.textLength()) {
        standIns.merge(
            log.id(), copy, (one, other) -> one.textLength() >= other.textLength() ? one : other);
      }
    }
    for (KnownFile copy : copies) {
      if (copy.equals(standIns.get(copy.copyOf().original()))) {
        if (isOverdue(requireNonNull(lost.get(copy.copyOf().original())))) {
          keep(copy.as(Role.COPY, now));
        }
      } else if (copy.role() == Role.POSSIBLE_COPY
          && now - copy.changedAt() >= options.rotationMillis()) {
        promote(copy);
      } else if (copy.role() == Role.POSSIBLE_COPY) {
        lostSince.computeIfPresent(copy.copyOf().predecessor(), (id, since) -> now);
      }
    }
    for (KnownFile log : List.copyOf(lost.values())) {
      boolean overdue = isOverdue(log);
      if (log.role() == Role.FOLLOWED) {
        Sighting sighting = log.sightedIn(standIns.get(log.id()));
        changes.add(overdue ? sighting.asGone() : sighting);
        if (overdue && !standIns.containsKey(log.id())) {
          warnIfItWasLive(log);
        }
      }
      // An empty listing may be a volume that is not mounted, whose files must not be read again.
      if (overdue && nothingListed) {
        lost.put(log.id(), log.isCopy() ? log : log.as(Role.PASSED, now));
      } else if (overdue) {
        lost.remove(log.id());
      }
    }
  }

  /** The original has stayed, so this is a log of its own. */
  private void promote(KnownFile copy) {
    KnownFile predecessor = lost.get(copy.copyOf().predecessor());
    if (predecessor == null) {
      follow(copy, 0);
    } else {
      advance(predecessor, new Inspected(copy.listed(), copy.content(), copy.textLength()));
    }
  }

  private boolean isOverdue(KnownFile log) {
    return now - lostSince.computeIfAbsent(log.id(), id -> now) >= options.rotationMillis()
        && !unsettled.anyFailed();
  }

  private void warnIfItWasLive(KnownFile log) {
    if (requireNonNull(lostSince.get(log.id())) - log.changedAt()
        < options.quietPeriod().toMillis()) {
      LOG.warn(
          "{} was removed, rewritten or rotated out of 'path' soon after it grew. Any lines that"
              + " were added after the last poll are not read. Let 'path' match the rotated names too.",
          log.listed().name());
    }
  }

  private KnownFile follow(KnownFile file, long from) {
    KnownFile log = keep(file.as(Role.FOLLOWED, now));
    newLogs.add(new NewLog(log.sightedIn(log), from));
    return log;
  }

  private KnownFile keep(KnownFile file) {
    present.put(file.listed().path(), file);
    unsettled.settle(file.listed());
    if (file.role() == Role.FOLLOWED) {
      changes.add(file.sightedIn(file));
    }
    return file;
  }
}
