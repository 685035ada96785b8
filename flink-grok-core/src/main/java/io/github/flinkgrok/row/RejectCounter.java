package io.github.flinkgrok.row;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.Parser;
import io.github.flinkgrok.parse.TooManyRejectsException;
import io.github.flinkgrok.parse.plan.RejectPolicy;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Locale;
import java.util.function.Supplier;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds one file, or one subtask of a stream, to the {@code max-errors} rules. */
@Internal
public final class RejectCounter {
  private static final Logger LOG = LoggerFactory.getLogger(RejectCounter.class);
  private static final long UNRECEIVED_LIMIT = 10;
  private static final long NO_LIMIT = -1;
  private static final Duration STREAM_INTERVAL = Duration.ofMinutes(1);

  /**
   * What a checkpoint keeps of a counter.
   *
   * @param sinceMillis when the first of the counted rejects came, in epoch milliseconds
   */
  public record State(long count, long sinceMillis) {}

  /** What is counted, and who else sees the rejects. */
  public enum Scope {
    /** One file, or one range of it. */
    FILE,
    /** One file that is followed and so has no end, in intervals of the clock's time. */
    FOLLOWED_FILE,
    /** One subtask of a stream, in intervals of the clock's time. */
    STREAM,
    /** The same, in a job that takes the rejects beside the rows. */
    STREAM_WITH_SIDE_OUTPUT,
    /**
     * A look at input that is no part of a job's result, so rejects are neither logged nor limited.
     */
    TRIAL
  }

  private final boolean received;
  private final boolean limitIsSet;
  private final long limit;
  private final @Nullable Duration interval;
  private final InstantSource clock;
  private final Parser parser;

  private long count;
  private long sinceMillis;
  private @Nullable Reject first;
  private Supplier<String> firstDiagnosis = () -> "";

  public RejectCounter(Parser parser, Scope scope, InstantSource clock) {
    RejectPolicy policy =
        scope == Scope.TRIAL ? new RejectPolicy(null, null) : parser.plan().spec.rejects();
    this.parser = parser;
    received =
        parser.plan().rejectsReceived()
            || scope == Scope.STREAM_WITH_SIDE_OUTPUT
            || scope == Scope.TRIAL;
    this.clock = clock;
    Integer maxErrors = policy.maxErrors();
    limitIsSet = maxErrors != null;
    limit = maxErrors != null ? maxErrors : received ? NO_LIMIT : UNRECEIVED_LIMIT;
    interval =
        policy.interval() == null && scope != Scope.FILE ? STREAM_INTERVAL : policy.interval();
  }

  /**
   * Counts a reject, and logs it if nobody receives it.
   *
   * @throws TooManyRejectsException if it is one too many
   */
  public void count(Reject reject) {
    if (!received) {
      LOG.warn("Rejected {}", describe(reject));
    }
    recount(reject);
    if (limit != NO_LIMIT && count > limit) {
      throw new TooManyRejectsException(
          "Too many rejects: 'grok.max-errors' tolerates %d%s, and the next is %s.%s"
              .formatted(
                  limit,
                  perInterval(),
                  describe(reject),
                  parser.diagnosis(reject).get() + waysOut()));
    }
  }

  /** Counts a reject that a restored reader meets again, and that was logged and tolerated. */
  public void recount(Reject reject) {
    long now = clock.millis();
    if (count == 0 || isOver(sinceMillis, now)) {
      count = 0;
      sinceMillis = now;
    }
    count++;
    if (first == null) {
      first = reject;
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
                  first == null ? "" : ", the first " + describe(first),
                  firstDiagnosis.get() + waysOut()));
    }
  }

  public State save() {
    return new State(count, sinceMillis);
  }

  /** Adds a saved count whose interval still runs. After scaling in, a subtask gets several. */
  public void restore(State state) {
    if (state.count() > 0 && !isOver(state.sinceMillis(), clock.millis())) {
      sinceMillis = count == 0 ? state.sinceMillis() : Math.min(sinceMillis, state.sinceMillis());
      count += state.count();
    }
  }

  private boolean isOver(long since, long now) {
    return interval != null && now - since >= interval.toMillis();
  }

  private String perInterval() {
    return interval == null
        ? ""
        : " in " + interval.toString().substring(2).toLowerCase(Locale.ROOT);
  }

  private static String describe(Reject reject) {
    return "at %s (%s): %s"
        .formatted(
            printable(reject.place().toString()), printable(reject.error()), quote(reject.text()));
  }

  private String waysOut() {
    return " Correct the expression or the columns, or set 'grok.max-errors' higher (-1 tolerates"
        + " any number)"
        + (received
            ? "."
            : ", or receive the rejects: declare the column _unmatched_rows or _error, or take the"
                + " side output.");
  }
}
