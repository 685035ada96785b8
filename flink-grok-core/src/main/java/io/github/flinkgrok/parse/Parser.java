package io.github.flinkgrok.parse;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.convert.ColumnSink;
import io.github.flinkgrok.parse.convert.DiscardingSink;
import io.github.flinkgrok.parse.convert.TimeContext;
import io.github.flinkgrok.parse.extract.Extractor;
import io.github.flinkgrok.parse.extract.Fault;
import io.github.flinkgrok.parse.extract.StepRunner;
import io.github.flinkgrok.parse.extract.Workspace;
import io.github.flinkgrok.parse.plan.Column;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.parse.write.ColumnChain;
import io.github.flinkgrok.parse.write.ColumnWriter;
import io.github.flinkgrok.parse.write.RejectRow;
import io.github.flinkgrok.parse.write.RowTimeValues;
import io.github.flinkgrok.parse.write.RuntimeTime;
import io.github.flinkgrok.parse.write.WriterFactory;
import io.github.flinkgrok.time.PreviousTimes;
import java.util.List;
import java.util.function.Supplier;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** Turns events into rows of a plan. One thread may use it at a time. */
@Internal
public final class Parser {
  private final Plan plan;
  private final TimeContext times;
  private final RuntimeTime runtimeTime;
  private final Extractor extractor;

  private final RowTimeValues rowTime;
  private final LastMiss lastMiss = new LastMiss();

  /** The step that {@code _pattern} tells of. */
  private final @Nullable StepRunner firstWithExpressions;

  private final RejectRow rejectRow;
  private final ColumnChain selected;

  /** Those that are not selected but can reject an event. */
  private final ColumnChain checked;

  /** All that can reject an event, as declared. */
  private final ColumnWriter[] validators;

  /** Stands for the event of a breaker's reject, of which no field is known. */
  private final Event noEvent = new Event();

  // The last event that was rejected here, whose fields are still in the field table.
  private @Nullable Reject lastReject;
  private Event rejectedEvent = noEvent;
  private @Nullable String rejectedColumn;

  private int warnings;

  public Parser(Plan plan) {
    this.plan = plan;
    Workspace workspace = Workspace.of(plan);
    times = plan.spec.time().newContext();
    runtimeTime = new RuntimeTime(plan, times);
    rowTime = new RowTimeValues(plan);
    WriterFactory factory =
        new WriterFactory(
            plan,
            workspace,
            times,
            runtimeTime,
            rowTime,
            this::matchedExpression,
            fault -> warnings++);
    List<Column> selectedColumns = plan.selected.stream().map(plan.columns::get).toList();
    List<Column> canReject =
        plan.columns.stream().filter(each -> each.canReject() || each.rowTime()).toList();
    selected = new ColumnChain(factory.writers(selectedColumns));
    checked =
        new ColumnChain(
            factory.writers(
                canReject.stream().filter(each -> !selectedColumns.contains(each)).toList()));
    validators = factory.writers(canReject);
    rejectRow = factory.rejectRow(selectedColumns);
    extractor = new Extractor(plan, workspace);
    firstWithExpressions =
        extractor.steps().stream()
            .filter(step -> !step.spec().expressions().specs().isEmpty())
            .findFirst()
            .orElse(null);
  }

  /**
   * Gives the events that follow the time of their file or record, from which times without a year
   * take theirs. Until then it is the clock's. A container runtime's time overrides both, and
   * {@code time.reference} all.
   */
  public void timeReference(long epochMillis) {
    runtimeTime.setInputReference(epochMillis);
  }

  /**
   * Writes the event's row, unless it is a reject. Then the sink holds no complete row.
   *
   * @return null, or the reject
   */
  public @Nullable Reject parse(Event event, ColumnSink sink) {
    times.previous().startEvent();
    runtimeTime.startEvent(event);
    warnings = 0;
    if (lastReject != null) {
      lastReject = null;
    }
    Fault fault = extractor.extract(event);
    if (fault == null) {
      fault = writeRow(event, sink);
    }
    return fault == null ? null : reject(event, fault);
  }

  private Reject reject(Event event, Fault fault) {
    rejectedColumn = fault.column();
    Reject reject = event.reject(fault.reason(), fault.detail());
    lastReject = reject;
    rejectedEvent = event;
    StepRunner step = extractor.rejectingStep();
    if (step != null && fault.reason() == Reason.NO_MATCH) {
      lastMiss.set(reject, step, event);
    }
    return reject;
  }

  private @Nullable Fault writeRow(Event event, ColumnSink sink) {
    sink.startRow();
    rowTime.startEvent();
    Fault fault = checked.write(event, DiscardingSink.INSTANCE);
    if (fault == null) {
      fault = selected.write(event, sink);
    }
    if (fault == null) {
      return rowTime.check();
    }
    // Report the fault of the first declared column, so that _error does not depend on the query.
    // The second pass may find none, if a bound on _time moves with the clock.
    Fault first = ColumnWriter.writeAll(validators, event, DiscardingSink.INSTANCE);
    return first != null ? first : fault;
  }

  /** Writes the row that stands for a received reject, of this parser or of a breaker. */
  @SuppressWarnings("ReferenceEquality") // It is the same object, and its text may be long.
  public void writeReject(Reject reject, ColumnSink sink) {
    if (reject == lastReject) {
      rejectRow.write(reject, rejectedEvent, sink);
    } else {
      writeBreakerReject(reject, noEvent, sink);
    }
  }

  /**
   * Writes the row of a breaker's reject.
   *
   * @param known has the fields that are known all the same, for {@code keep-on-reject}
   */
  public void writeBreakerReject(Reject reject, Event known, ColumnSink sink) {
    lastReject = null;
    extractor.load(known);
    rejectRow.write(reject, known, sink);
  }

  /** How many bad values of the last row {@code on-error} turned into NULL. */
  public int warnings() {
    return warnings;
  }

  public PreviousTimes previousTimes() {
    return times.previous();
  }

  public RowTimeValues rowTime() {
    return rowTime;
  }

  public Plan plan() {
    return plan;
  }

  /** The value of {@code _pattern} for the last event, or 0 if it has none. */
  public int matchedExpression() {
    return firstWithExpressions == null ? 0 : firstWithExpressions.matchedExpression();
  }

  /** The steps in order. Each tells what it did with the last event. */
  public List<StepRunner> steps() {
    return extractor.steps();
  }

  /** The step that rejected the last event, if one did. */
  public @Nullable StepRunner rejectingStep() {
    return extractor.rejectingStep();
  }

  /** After a reject: the column whose value was at fault, if one was. */
  public @Nullable String rejectedColumn() {
    return rejectedColumn;
  }

  /** How many searches the compiled code has handed to the interpreter so far. */
  public long handOvers() {
    return extractor.handOvers();
  }

  /** A sentence on why no expression matched, worked out on demand; empty for any other reject. */
  public Supplier<String> diagnosis(Reject reject) {
    return lastMiss.diagnosis(reject);
  }
}
