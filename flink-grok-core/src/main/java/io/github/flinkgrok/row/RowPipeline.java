package io.github.flinkgrok.row;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.Parser;
import io.github.flinkgrok.parse.convert.ColumnSink;
import io.github.flinkgrok.parse.plan.Plan;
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
  /** The front's part. Each method is called while the sink and the parser stand at its event. */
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
  }

  private final Parser parser;
  private final ColumnSink sink;
  private final Receiver receiver;
  private final ParserMetrics metrics;
  private final RejectCounter.Scope scope;
  private final boolean rejectsAreRows;
  private RejectCounter rejects;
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
    this.scope = scope;
    metrics = new ParserMetrics(subtask, parser);
    rejectsAreRows = plan.rejectsReceived();
    rejects = new RejectCounter(parser, scope, InstantSource.system());
  }

  @Override
  public void event(Event event) {
    conclude(event, parse(event));
  }

  @Override
  public void reject(Reject reject) {
    events++;
    metrics.rejected(reject);
    pass(reject, null);
  }

  /** The first half of {@link #event}, for a front that may yet discard it. Nothing is counted. */
  public @Nullable Reject parse(Event event) {
    receiver.addFields(event);
    return parser.parse(event, sink);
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
      anyRow = true;
      receiver.row(event);
    } else {
      pass(reject, event);
    }
  }

  private void pass(Reject reject, @Nullable Event event) {
    rejects.count(reject);
    receiver.reject(reject, event);
    if (rejectsAreRows) {
      parser.writeReject(reject, sink);
      receiver.rejectRow(reject);
    }
  }

  /** Meets again an event from before a checkpoint. It enters the history, and gives no row. */
  public void replay(Event event) {
    Reject reject = parse(event);
    if (reject == null) {
      anyRow = true;
    } else {
      replay(reject);
    }
  }

  public void replay(Reject reject) {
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

  /** For a front that reports more of an event than its row. */
  public Parser parser() {
    return parser;
  }

  /** Turns to another file, or back to one that was left with this history. */
  public void startInput(InputHistory history) {
    rejects = new RejectCounter(parser, scope, InstantSource.system());
    anyRow = false;
    restore(history);
  }

  /** Adds a saved history to the current one. After scaling in, a subtask gets several. */
  public void restore(InputHistory history) {
    rejects.restore(history.rejects());
    anyRow |= history.anyRow();
  }

  public InputHistory history() {
    return new InputHistory(rejects.save(), anyRow);
  }

  /** Whether the event just taken or replayed depended on an earlier one that is not known. */
  public boolean lackedHistory() {
    return false;
  }

  /** Marks the end of a range of a file, or of a bounded stream. */
  public void endRange(String name) {}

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
    if (!anyRow) {
      rejects.endWithoutRows(name);
    }
  }
}
