package io.github.flinkgrok.files.tracking;

import io.github.flinkgrok.files.content.FileText;
import io.github.flinkgrok.files.content.MissingFileException;
import io.github.flinkgrok.files.listing.ListedFile;
import io.github.flinkgrok.files.tracking.DisplacedFiles.Claim;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/** Pairs one poll's changed files with the known files whose text they continue. */
final class Matching {
  /** Of files that appear together, an original comes before its copy. */
  static final Comparator<Inspected> ORIGINALS_FIRST =
      Comparator.comparing((Inspected file) -> file.content().compressed())
          .thenComparingLong(file -> -file.content().size())
          .thenComparingInt(file -> file.listed().path().getName().length());

  /**
   * A file that is a new log, a copy, or more of a known log.
   *
   * @param predecessor the log that it continues, unless it proves to be a copy of another
   * @param grownCopy what it was before it grew, if it was a copy
   */
  record Unplaced(Inspected file, @Nullable KnownFile predecessor, @Nullable KnownFile grownCopy) {}

  final List<Claim> continued = new ArrayList<>();
  final List<Unplaced> unplaced = new ArrayList<>();

  /** Whether a file changed while it was looked at. Its copy could then pass for a new log. */
  boolean disturbed;

  private final Map<Path, KnownFile> displaced;
  private final Map<Long, KnownFile> lost;
  private final UnsettledFiles unsettled;
  private final long quietMillis;
  private final long now;
  private final DisplacedFiles pool = new DisplacedFiles();
  private final List<Claim> inPlace = new ArrayList<>();
  private final List<Inspected> others = new ArrayList<>();

  /**
   * @param displaced the files that this poll did not list as they were
   * @param lost those that earlier polls have lost sight of
   */
  Matching(
      Map<Path, KnownFile> displaced,
      Map<Long, KnownFile> lost,
      UnsettledFiles unsettled,
      long quietMillis,
      long now) {
    this.displaced = displaced;
    this.lost = lost;
    this.unsettled = unsettled;
    this.quietMillis = quietMillis;
    this.now = now;
  }

  void run(List<ListedFile> changed) throws IOException {
    for (ListedFile file : changed) {
      inspect(file);
    }
    displaced.values().forEach(pool::add);
    lost.values().forEach(pool::add);
    for (Claim own : inPlace) {
      place(longerClaim(own));
    }
    others.sort(ORIGINALS_FIRST);
    List<Inspected> altered = new ArrayList<>();
    for (Inspected file : others) {
      Claim moved = pool.claimUnchanged(file);
      if (moved == null) {
        altered.add(file);
      } else {
        continued.add(moved);
      }
    }
    for (Inspected file : altered) {
      Claim claim = claim(file, any -> true);
      if (claim == null) {
        unplaced.add(new Unplaced(file, null, grownCopy(file)));
      } else {
        place(claim);
      }
    }
  }

  /**
   * The known files that no file is yet sure to continue, but for copies that a log has taken over.
   */
  List<KnownFile> unclaimed() {
    Set<ListedFile> taken =
        continued.stream().map(claim -> claim.file().listed()).collect(Collectors.toSet());
    return Stream.concat(
            pool.unclaimed().stream()
                .filter(file -> !file.isCopy() || !taken.contains(file.listed())),
            unplaced.stream().map(Unplaced::predecessor).filter(Objects::nonNull))
        .toList();
  }

  private void inspect(ListedFile file) throws IOException {
    KnownFile own = displaced.get(file.path());
    try (FileText text =
        own == null ? FileText.open(file) : FileText.openSuccessor(file, own.content())) {
      Inspected inspected = Inspected.of(file, text);
      if (own != null
          && !own.isCopy()
          && own.content().compressed() == inspected.content().compressed()
          && text.holds(own.content())) {
        displaced.remove(file.path());
        inPlace.add(new Claim(own, inspected));
      } else {
        others.add(inspected);
      }
    } catch (IOException e) {
      disturbed |= e instanceof MissingFileException;
      unsettled.failed(file, e, now);
    }
  }

  /** A log's text may be a mere header, and so begin the file that has just taken its name. */
  private Claim longerClaim(Claim own) throws IOException {
    boolean sameFile = isWatched(own) && own.file().listed().inode() != 0;
    if (sameFile || !own.earlier().isExtendedBy(own.file()) || displaced.isEmpty()) {
      return own;
    }
    Claim longer =
        claim(
            own.file(),
            other ->
                (!other.isCopy() || other.content().equals(own.file().content()))
                    && !lost.containsKey(other.id())
                    && other.textLength() > own.earlier().textLength());
    if (longer == null) {
      return own;
    }
    pool.add(own.earlier());
    return longer;
  }

  /**
   * Such a header also begins the copy of another log. Only growth that we are watching is sure.
   */
  private void place(Claim claim) {
    KnownFile earlier = claim.earlier();
    if (!earlier.isExtendedBy(claim.file()) || isWatched(claim)) {
      continued.add(claim);
    } else {
      unplaced.add(new Unplaced(claim.file(), earlier, grownCopy(claim.file())));
    }
  }

  /** Whether the file is where its log was last seen to grow, a short while ago. */
  private boolean isWatched(Claim claim) {
    KnownFile earlier = claim.earlier();
    ListedFile file = claim.file().listed();
    return earlier.role() == KnownFile.Role.FOLLOWED
        && file.path().equals(earlier.named().path())
        && file.inode() == earlier.listed().inode()
        && now - earlier.changedAt() < quietMillis;
  }

  private @Nullable KnownFile grownCopy(Inspected file) {
    KnownFile before = displaced.get(file.listed().path());
    return before != null && before.isCopy() && before.textLength() < file.textLength()
        ? before
        : null;
  }

  private @Nullable Claim claim(Inspected file, Predicate<KnownFile> eligible) throws IOException {
    try {
      return pool.claim(file, eligible);
    } catch (IOException e) {
      disturbed = true;
      unsettled.failed(file.listed(), e, now);
      return null;
    }
  }
}
