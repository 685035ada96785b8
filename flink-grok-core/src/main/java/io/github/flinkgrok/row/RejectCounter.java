package io.github.flinkgrok.row;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.Parser;
import io.github.flinkgrok.parse.TooManyRejectsException;
import io.github.flinkgrok.parse.plan.RejectPolicy;
import io.github.flinkgrok.parse.plan.ReservedColumn;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs and counts the rejects of one file or subtask, and enforces {@code max-errors}. */
@Internal
public final class RejectCounter {
  private static final Logger LOG = LoggerFactory.getLogger(RejectCounter.class);
  private static final long UNRECEIVED_LIMIT = 10;

  /** A stream may never see the end of its interval, so it fails once rejects lead by this many. */
  private static final long UNREAD_LEAD = 100;

  private static final long NO_LIMIT = -1;
  private static final Duration STREAM_INTERVAL = Duration.ofMinutes(1);

  /**
   * What a checkpoint keeps of a counter.
   *
   * @param sinceMillis when the first of the counted rejects came, in epoch milliseconds
   * @param rows how many rows have come since the count last started again
   * @param earlierRows how many came in the interval before that
   */
  public record State(long count, long sinceMillis, long rows, long earlierRows) {
    /** Version 1 counted no rows, so they are taken to balance the rejects. */
    public State(long count, long sinceMillis) {
      this(count, sinceMillis, count, 0);
    }
  }

  /** What is counted, and who else sees the rejects. */
  public enum Scope {
    /** One file, or one range of it. */
    FILE,
    /** One file that is followed and so has no end, in intervals of the clock's time. */
    FOLLOWED_FILE,
    /** One subtask of a stream, in intervals of the clock's time. */
    STREAM,
    /** The same, for a SQL function, whose reject may be a row of nothing but NULL. */
    FUNCTION,
    /** A stream, in a job that takes the rejects beside the rows. */
    STREAM_WITH_SIDE_OUTPUT,
    /**
     * A trial parse that does not contribute to a job's result, so rejects are neither logged nor
     * limited.
     */
    TRIAL
  }

  private final boolean received;

  /** Whether rejects are rows that the query cannot tell from good ones. */
  private final boolean unread;

  /** Whether rejects are rows that do not say so. A query may expect many, so few are logged. */
  private final boolean unmarked;

  private final boolean endless;
  private final boolean limitIsSet;
  private final long limit;
  private final @Nullable Duration interval;
  private final InstantSource clock;
  private final Parser parser;
  private final UnaryOperator<Place> locate;

  private long count;
  private long sinceMillis;
  private long rows;
  private long earlierRows;
  private @Nullable String first;
  private Supplier<String> firstDiagnosis = () -> "";

  public RejectCounter(Parser parser, Scope scope, InstantSource clock) {
    this(parser, scope, clock, UnaryOperator.identity());
  }

  /**
   * @param locate gives the place to report for the current event
   */
  RejectCounter(Parser parser, Scope scope, InstantSource clock, UnaryOperator<Place> locate) {
    this.locate = locate;
    RejectPolicy policy =
        scope == Scope.TRIAL ? new RejectPolicy(null, null) : parser.plan().spec.rejects();
    this.parser = parser;
    received =
        parser.plan().rejectsReceived()
            || scope == Scope.STREAM_WITH_SIDE_OUTPUT
            || scope == Scope.TRIAL;
    unread = parser.plan().rejectsUnread() && scope != Scope.TRIAL;
    unmarked =
        scope == Scope.FUNCTION
            && !parser.plan().declares(ReservedColumn.ERROR)
            && !parser.plan().declares(ReservedColumn.UNMATCHED_ROWS);
    endless = scope != Scope.FILE;
    this.clock = clock;
    Integer maxErrors = policy.maxErrors();
    limitIsSet = maxErrors != null;
    limit = maxErrors != null ? maxErrors : received ? NO_LIMIT : UNRECEIVED_LIMIT;
    interval =
        policy.interval() == null && scope != Scope.FILE ? STREAM_INTERVAL : policy.interval();
  }

  void countRow() {
    rows++;
  }

  /**
   * Counts a reject, and logs it if nobody reads it.
   *
   * @throws TooManyRejectsException if it is one too many
   */
  public void count(Reject reject) {
    if (!received || unread) {
      LOG.warn("Rejected {}", describe(reject));
    }
    if (unread && count > 0 && isOver(sinceMillis, clock.millis())) {
      failIfMostlyUnread("the last interval");
    }
    recount(reject);
    if (received && unmarked && count <= UNRECEIVED_LIMIT) {
      LOG.warn(
          "A row of NULLs stands for the reject {}. Up to {} are logged{}; declare _error to get all.",
          describe(reject),
          UNRECEIVED_LIMIT,
          perInterval());
    }
    if (limit != NO_LIMIT && count > limit) {
      throw new TooManyRejectsException(
          "Too many rejects: 'grok.max-errors' tolerates %d%s, and the next is %s.%s"
              .formatted(
                  limit,
                  perInterval(),
                  describe(reject),
                  parser.diagnosis(reject).get() + waysOut()));
    }
    if (endless && count > rows + earlierRows + UNREAD_LEAD) {
      failIfMostlyUnread("the current interval");
    }
  }

  /**
   * Marks the end of a file, a range or a stream. That cuts an interval short, which began with a
   * reject and may hold little else, so the rows of the one before count too.
   *
   * @throws TooManyRejectsException if it was mostly rejects, which the query does not read
   */
  void end(String what) {
    if (count > rows + earlierRows) {
      failIfMostlyUnread(what);
    }
  }

  private void failIfMostlyUnread(String what) {
    if (unread && !limitIsSet && count > UNRECEIVED_LIMIT && count > rows) {
      throw new TooManyRejectsException(
          ("Too many rejects: %s has %d rejects and %d rows, and the query reads neither _error"
                  + " nor _unmatched_rows%s.%s")
              .formatted(
                  printable(what),
                  count,
                  rows,
                  first == null ? "" : ". The first is " + first,
                  firstDiagnosis.get() + waysOut()));
    }
  }

  /** Counts a reject that a restored reader meets again, and that was logged and tolerated. */
  public void recount(Reject reject) {
    long now = clock.millis();
    if (count > 0 && isOver(sinceMillis, now)) {
      count = 0;
      earlierRows = rows;
      rows = 0;
      first = null;
    }
    if (count++ == 0) {
      sinceMillis = now;
    }
    if (first == null && (!received || unread)) {
      first = describe(reject);
      firstDiagnosis = parser.diagnosis(reject);
    }
  }

  /** Whether {@link #endWithoutRows} would fail. */
  public boolean needsRow() {
    return count > 0 && !received && !limitIsSet;
  }

  /**
   * Marks the end of a file that gave no row.
   *
   * @throws TooManyRejectsException if it gave rejects that nobody asked to have or to tolerate
   */
  public void endWithoutRows(String file) {
    if (needsRow()) {
      throw new TooManyRejectsException(
          "No event of %s gave a row: all were rejected%s.%s"
              .formatted(
                  printable(file),
                  first == null ? "" : ", the first " + first,
                  firstDiagnosis.get() + waysOut()));
    }
  }

  public State save() {
    return new State(count, sinceMillis, rows, earlierRows);
  }

  /** Turns to another file's count. */
  void replace(State state) {
    count = state.count;
    sinceMillis = state.sinceMillis;
    rows = state.rows;
    earlierRows = state.earlierRows;
    first = null;
    firstDiagnosis = () -> "";
  }

  /** Adds a saved count whose interval still runs. After scaling in, a subtask gets several. */
  public void restore(State state) {
    if (state.count() > 0 && !isOver(state.sinceMillis(), clock.millis())) {
      sinceMillis = count == 0 ? state.sinceMillis() : Math.min(sinceMillis, state.sinceMillis());
      count += state.count();
    }
    rows += state.rows;
    earlierRows += state.earlierRows;
  }

  private boolean isOver(long since, long now) {
    return interval != null && now - since >= interval.toMillis();
  }

  private String perInterval() {
    return interval == null
        ? ""
        : " in " + interval.toString().substring(2).toLowerCase(Locale.ROOT);
  }

  private String describe(Reject reject) {
    return "at %s (%s): %s"
        .formatted(
            printable(locate.apply(reject.place()).toString()),
            printable(reject.error()),
            quote(reject.text()));
  }

  private String waysOut() {
    return " Correct the expression or the columns, or set 'grok.max-errors' higher (-1 tolerates"
        + " any number)"
        + (received
            ? unread ? ", or read _error in the query." : "."
            : ", or receive the rejects: declare the column _unmatched_rows or _error, or take the"
                + " side output.");
  }
}
