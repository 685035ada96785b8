package io.github.flinkgrok.files.tracking;

import io.github.flinkgrok.files.content.Content;
import io.github.flinkgrok.files.listing.ListedFile;
import java.io.Serializable;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * What a reader needs to know of a log: where its text is now, and how much of it there is.
 *
 * @param logId stays the same through rotation; {@link #NOT_FOLLOWED} for a file that is read once
 * @param named the file as it was when it last grew, which gives rows their path and time
 * @param place the file to read; null while the log is out of sight
 * @param content that of the place
 * @param available the length of the text at the place, or {@link Content#UNKNOWN}
 * @param seen the greatest length that the log was seen to have. A copy may have less
 * @param changedAt the time of the poll that last saw it change, by the JobManager's clock
 * @param gone whether this is the last sighting
 */
@Internal
public record Sighting(
    long logId,
    ListedFile named,
    @Nullable ListedFile place,
    Content content,
    long available,
    long seen,
    long changedAt,
    boolean gone)
    implements Serializable {
  public static final long NOT_FOLLOWED = -1;

  /** A file that is read as it was listed, and no further. */
  public static Sighting once(ListedFile file, Content content, long textLength) {
    return new Sighting(NOT_FOLLOWED, file, file, content, textLength, textLength, 0, true);
  }

  public Sighting asGone() {
    return new Sighting(logId, named, place, content, available, seen, changedAt, true);
  }

  public Sighting withLength(long textLength) {
    return new Sighting(logId, named, place, content, textLength, textLength, changedAt, gone);
  }

  public Sighting movedTo(@Nullable ListedFile file, Content its) {
    return new Sighting(logId, named, file, its, available, seen, changedAt, gone);
  }
}
