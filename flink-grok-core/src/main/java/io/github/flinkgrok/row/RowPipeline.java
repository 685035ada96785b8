package io.github.flinkgrok.row;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.Parser;
import io.github.flinkgrok.parse.convert.ColumnSink;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.parse.write.RowTimeValues;
import io.github.flinkgrok.time.PreviousTimes;
import java.time.InstantSource;
import org.apache.flink.annotation.Internal;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.jspecify.annotations.Nullable;

/**
 * The one loop of every front: it takes a breaker's events, parses and counts them, and writes each
 * row, or the row of a reject, to a sink. One thread may use it at a time.
 */
@Internal
public final class RowPipeline implements EventSink {
  /** The callbacks of a front. During each, the sink and the parser still hold that event. */
  public interface Receiver {
    /** Adds the front's own fields, such as those of a file's path, before an event is parsed. */
    default void addFields(Event event) {}

    /** The sink holds the event's row. */
    void row(Event event);

    /**
     * A reject that has been counted and tolerated.
     *
     * @param event null if the breaker rejected the text
     */
    default void reject(Reject reject, @Nullable Event event) {}

    /** The sink holds the row of a reject. Only a plan that receives rejects has such rows. */
    default void rejectRow(Reject reject) {}

    /** The place to report for a reject that is logged or fails the job. */
    default Place locate(Place place) {
      return place;
    }
  }

  private final Parser parser;
  private final ColumnSink sink;
  private final Receiver receiver;
  private final ParserMetrics metrics;
  private final boolean rejectsAreRows;
  private final RejectCounter rejects;
  private final PreviousTimes times;
  private final RowTimeValues rowTime;
  final TimesByKey keys;

  /** Carries the front's own fields into the row of a breaker's reject. */
  private final Event noEvent = new Event();

  private boolean lastWasReject;
  private boolean anyRow;
  private long events;

  /** A pipeline whose metrics nobody reads. */
  public RowPipeline(Plan plan, RejectCounter.Scope scope, ColumnSink sink, Receiver receiver) {
    this(plan, scope, sink, receiver, new UnregisteredMetricsGroup());
  }

  public RowPipeline(
      Plan plan,
      RejectCounter.Scope scope,
      ColumnSink sink,
      Receiver receiver,
      MetricGroup subtask) {
    this.parser = new Parser(plan);
    this.sink = sink;
    this.receiver = receiver;
    metrics = new ParserMetrics(subtask, parser);
    rejectsAreRows = plan.rejectsReceived();
    rejects = new RejectCounter(parser, scope, InstantSource.system(), receiver::locate);
    times = parser.previousTimes();
    times.interleaved(true);
    rowTime = parser.rowTime();
    keys = new TimesByKey(times);
  }

  @Override
  public void event(Event event) {
    conclude(event, parse(event));
  }

  @Override
  public void reject(Reject reject) {
    noEvent.fields().clear();
    rejectInEnvelope(reject, noEvent);
  }

  @Override
  public void rejectInEnvelope(Reject reject, Event known) {
    events++;
    metrics.rejected(reject);
    count(reject, null);
    if (rejectsAreRows) {
      receiver.addFields(known);
      parser.writeBreakerReject(reject, known, sink);
      receiver.rejectRow(reject);
    }
  }

  /** The first half of {@link #event}, for a front that may yet discard it. Nothing is counted. */
  public @Nullable Reject parse(Event event) {
    receiver.addFields(event);
    Reject reject = parser.parse(event, sink);
    lastWasReject = reject != null;
    return reject;
  }

  /**
   * The second half of {@link #event}.
   *
   * @param reject what {@link #parse} returned for this event, which was the last one parsed
   */
  public void conclude(Event event, @Nullable Reject reject) {
    events++;
    metrics.parsed(reject);
    if (reject == null) {
      rememberRow();
      receiver.row(event);
      return;
    }
    count(reject, event);
    if (rejectsAreRows) {
      parser.writeReject(reject, sink);
      receiver.rejectRow(reject);
    }
  }

  private void rememberRow() {
    anyRow = true;
    rejects.countRow();
    times.commit();
    rowTime.commit();
  }

  private void count(Reject reject, @Nullable Event event) {
    lastWasReject = true;
    rejects.count(reject);
    receiver.reject(reject, event);
  }

  /** Parses an event that was emitted before, only to rebuild the history. It gives no row. */
  public void replay(Event event) {
    Reject reject = parse(event);
    if (reject == null) {
      rememberRow();
    } else {
      replay(reject);
    }
  }

  public void replay(Reject reject) {
    lastWasReject = true;
    rejects.recount(reject);
  }

  /** How many events and rejects it has taken, over all inputs. */
  public long events() {
    return events;
  }

  /** See {@link Parser#timeReference}. */
  public void timeReference(long epochMillis) {
    parser.timeReference(epochMillis);
  }

  /**
   * Gives the events that follow the timestamp of their record, which is also their {@link
   * #timeReference}. One that is not after the start of 1970 means that the record has none.
   */
  public void recordTime(long epochMillis) {
    times.recordTime(epochMillis);
    if (epochMillis > 0) {
      parser.timeReference(epochMillis);
    }
  }

  /** For a front that reports more of an event than its row. */
  public Parser parser() {
    return parser;
  }

  /** Turns to another file, or back to one that was left with this history. */
  public void startInput(InputHistory history) {
    rejects.replace(history.rejects());
    anyRow = history.anyRow();
    times.restore(history.times);
    rowTime.restore(history.rowTime);
  }

  /**
   * Turns to a key of a stream, which has previous times of its own. The count of rejects and the
   * last good row stay those of the subtask. See {@link SubtaskHistory}.
   */
  public void startKey(String key) {
    times.interleaved(false);
    keys.turnTo(key);
  }

  /** As {@link #startKey}, but a partition may mix logs, so a record's timestamp counts first. */
  public void startPartition(String name) {
    times.interleaved(true);
    keys.turnTo(name);
  }

  /** Adds a saved history to the current one. After scaling in, a subtask gets several. */
  public void restore(InputHistory history) {
    rejects.restore(history.rejects());
    anyRow |= history.anyRow();
    if (history.anyRow()) {
      times.restore(history.times);
      rowTime.restore(history.rowTime);
    }
  }

  public InputHistory history() {
    return new InputHistory(rejects.save(), anyRow, times.save(), rowTime.save());
  }

  /** What the last good row has in the watermark's columns; null if there is no such row. */
  public byte @Nullable [] lastRowTime() {
    return rowTime.save();
  }

  /** Takes that of another pipeline of the same table, for the rows of the next rejects. */
  public void lastRowTime(byte @Nullable [] saved) {
    rowTime.restore(saved);
  }

  /**
   * Whether the event just parsed, taken or replayed depends on earlier ones that are not known,
   * directly or through other such events.
   */
  public boolean lackedHistory() {
    return lastWasReject ? lacksHistoryForReject() : times.currentIsGuessed();
  }

  /** Whether the row of a reject would now depend on earlier events that are not known. */
  public boolean lacksHistoryForReject() {
    return rejectsAreRows
        && rowTime.isRecorded()
        && (rowTime.lacksLastRow() || times.previousIsGuessed());
  }

  /**
   * Marks the end of a range of a file, or of a bounded stream.
   *
   * @throws TooManyRejectsException if it was mostly rejects, which the query does not read
   */
  public void endRange(String name) {
    rejects.end(name);
  }

  /** Whether {@link #endFile} would fail for want of a row. */
  public boolean lacksRow() {
    return !anyRow && rejects.needsRow();
  }

  /**
   * Marks the end of a file.
   *
   * @throws TooManyRejectsException if it gave no row, but rejects that nobody asked to have or to
   *     tolerate
   */
  public void endFile(String name) {
    endRange(name);
    if (!anyRow) {
      rejects.endWithoutRows(name);
    }
  }
}
