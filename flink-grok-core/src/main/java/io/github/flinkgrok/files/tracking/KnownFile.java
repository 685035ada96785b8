package io.github.flinkgrok.files.tracking;

import io.github.flinkgrok.files.content.Content;
import io.github.flinkgrok.files.listing.ListedFile;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * A file that the tracker has met.
 *
 * @param listed where it was last listed
 * @param named where it was listed when it last grew
 * @param textLength or {@link Content#UNKNOWN}
 * @param changedAt when a poll last saw it change. It is not saved
 */
@Internal
public record KnownFile(
    long id,
    Role role,
    ListedFile listed,
    ListedFile named,
    Content content,
    long textLength,
    CopyOf copyOf,
    long changedAt) {
  /** Saved state holds the names. */
  public enum Role {
    /** A reader has its split. */
    FOLLOWED,
    /** Its text so far is dealt with. It is followed from there if it grows. */
    PASSED,
    /** It repeats another file, and becomes a log of its own unless that one goes. */
    POSSIBLE_COPY,
    /** It has no text of its own, and is not read unless it grows. */
    COPY
  }

  /**
   * What a copy stands beside.
   *
   * @param original the id of the log that it repeats
   * @param target the length that this had when the copy appeared
   * @param predecessor the id of a lost log that it continues if it proves to be no copy
   */
  public record CopyOf(long original, long target, long predecessor) {
    static final long NO_FILE = -1;
    static final CopyOf NOTHING = new CopyOf(NO_FILE, 0, NO_FILE);
  }

  /** A file of a bounded read, which a job may be resumed from with monitoring. */
  public static KnownFile passed(long id, ListedFile file, Content content, long textLength) {
    return new KnownFile(id, Role.PASSED, file, file, content, textLength, CopyOf.NOTHING, 0);
  }

  boolean isCopy() {
    return role == Role.POSSIBLE_COPY || role == Role.COPY;
  }

  KnownFile as(Role other, long now) {
    return new KnownFile(id, other, listed, named, content, textLength, copyOf, now);
  }

  KnownFile asCopy(Role kind, CopyOf of, long since) {
    return new KnownFile(id, kind, listed, named, content, textLength, of, since);
  }

  /** Whether a file that holds this one's text has more. */
  boolean isExtendedBy(Inspected file) {
    return (textLength == Content.UNKNOWN || file.textLength() == Content.UNKNOWN)
        ? (file.content().compressed()
            && content.compressed()
            && file.content().size() != content.size())
        : file.textLength() > textLength;
  }

  /** This file, now that its text is in that one. */
  KnownFile continuedIn(Inspected file, long now) {
    ListedFile at = file.listed();
    if (isExtendedBy(file)) {
      // HDFS keeps the time of a file that is being written, and years are inferred from it.
      long modified =
          at.modified() == listed.modified() ? Math.max(now, at.modified()) : at.modified();
      ListedFile grown = new ListedFile(at.path(), at.below(), at.size(), modified, at.inode());
      return new KnownFile(id, role, at, grown, file.content(), file.textLength(), copyOf, now);
    }
    // A writer may add to a file that has just been rotated. Later moves say nothing of the writer.
    boolean rotated = listed.path().equals(named.path()) && !at.path().equals(listed.path());
    long length = Math.min(textLength, file.textLength());
    return new KnownFile(
        id, role, at, named, file.content(), length, copyOf, rotated ? now : changedAt);
  }

  /**
   * @param place this file, a copy that stands in for it, or null
   */
  Sighting sightedIn(@Nullable KnownFile place) {
    return place == null
        ? new Sighting(id, named, null, content, 0, textLength, changedAt, false)
        : new Sighting(
            id, named, place.listed, place.content, place.textLength, textLength, changedAt, false);
  }
}
