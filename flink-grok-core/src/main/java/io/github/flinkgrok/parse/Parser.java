package io.github.flinkgrok.parse;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.event.Timing;
import io.github.flinkgrok.parse.convert.ByteText;
import io.github.flinkgrok.parse.convert.ColumnSink;
import io.github.flinkgrok.parse.convert.Conversion;
import io.github.flinkgrok.parse.convert.DiscardingSink;
import io.github.flinkgrok.parse.convert.TimeContext;
import io.github.flinkgrok.parse.extract.Extractor;
import io.github.flinkgrok.parse.extract.Fault;
import io.github.flinkgrok.parse.extract.Field;
import io.github.flinkgrok.parse.extract.FieldRegistry;
import io.github.flinkgrok.parse.extract.FieldTable;
import io.github.flinkgrok.parse.extract.SoleMatch;
import io.github.flinkgrok.parse.extract.StepRunner;
import io.github.flinkgrok.parse.extract.TextCursor;
import io.github.flinkgrok.parse.extract.Workspace;
import io.github.flinkgrok.parse.plan.Column;
import io.github.flinkgrok.parse.plan.FieldRef;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.parse.plan.TimeSearch;
import io.github.flinkgrok.parse.write.CaptureWriter;
import io.github.flinkgrok.parse.write.ColumnChain;
import io.github.flinkgrok.parse.write.ColumnWriter;
import io.github.flinkgrok.parse.write.EventTimeWriter;
import io.github.flinkgrok.parse.write.FieldsWriter;
import io.github.flinkgrok.parse.write.NestedWriter;
import io.github.flinkgrok.parse.write.RejectRow;
import io.github.flinkgrok.parse.write.RowTimeValues;
import io.github.flinkgrok.parse.write.TableWriter;
import io.github.flinkgrok.parse.write.TimeSeeker;
import io.github.flinkgrok.parse.write.ValueWriter;
import io.github.flinkgrok.time.PreviousTimes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.MapType;
import org.jspecify.annotations.Nullable;

/** Turns events into rows of a plan. One thread may use it at a time. */
@Internal
public final class Parser {
  private final Plan plan;
  private final FieldRegistry registry;
  private final FieldTable table;

  private final TimeContext times;
  private final Workspace workspace;
  private final Extractor extractor;

  private final RowTimeValues rowTime;
  private final LastMiss lastMiss = new LastMiss();

  /** The step that {@code _pattern} tells of. */
  private final @Nullable StepRunner firstWithExpressions;

  private final List<Column> selectedColumns;
  private final ColumnChain selected;

  /** Those that are not selected but can reject an event. */
  private final ColumnChain checked;

  /** All that can reject an event, as declared. */
  private final ColumnWriter[] validators;

  private @Nullable String rejectedColumn;

  public Parser(Plan plan) {
    this.plan = plan;
    workspace = Workspace.of(plan);
    registry = workspace.registry();
    table = workspace.table();
    times = plan.spec.time().newContext();

    rowTime = new RowTimeValues(plan);

    List<Column.Value> values = plan.columns.stream().flatMap(Column::values).toList();
    values.forEach(this::markOwnField);
    values.forEach(this::markTaken);

    selectedColumns = plan.selected.stream().map(plan.columns::get).toList();
    selected = new ColumnChain(writers(selectedColumns));
    List<Column> canReject =
        plan.columns.stream().filter(each -> each.canReject() || each.rowTime()).toList();
    checked =
        new ColumnChain(
            writers(canReject.stream().filter(each -> !selectedColumns.contains(each)).toList()));
    validators = writers(canReject);
    extractor = new Extractor(plan, workspace);
    firstWithExpressions =
        extractor.steps().stream()
            .filter(step -> !step.spec().expressions().specs().isEmpty())
            .findFirst()
            .orElse(null);
  }

  /**
   * Gives the events that follow the time of their file or record, from which times without a year
   * take theirs. Until then it is the clock's. {@code time.reference} overrides both.
   */
  public void timeReference(long epochMillis) {
    times.setReference(epochMillis);
  }

  /**
   * Writes the event's row, unless it is a reject. Then the sink holds no complete row.
   *
   * @return null, or the reject
   */
  public @Nullable Reject parse(Event event, ColumnSink sink) {
    times.previous().startEvent();
    Fault fault = extractor.extract(event);
    if (fault == null) {
      fault = writeRow(event, sink);
    }
    return fault == null ? null : reject(event, fault);
  }

  private Reject reject(Event event, Fault fault) {
    rejectedColumn = fault.column();
    Reject reject = event.reject(fault.reason(), fault.detail());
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
    // Of several faults the first declared counts, so that the query does not change _error. There
    // may be none by now, if a bound on _time moves with the clock.
    Fault first = ColumnWriter.writeAll(validators, event, DiscardingSink.INSTANCE);
    return first != null ? first : fault;
  }

  /** Writes the row that stands for a received reject, of this parser or of a breaker. */
  public void writeReject(Reject reject, ColumnSink sink) {
    sink.startRow();
    RejectRow.write(selectedColumns, rowTime, reject, sink);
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

  private void markOwnField(Column.Value column) {
    if (column.options().sources().isEmpty()) {
      column.sources().forEach(source -> registry.planned(source.field()).hasOwnColumn = true);
    }
  }

  private void markTaken(Column.Value column) {
    for (FieldRef source : column.sources()) {
      Field field = registry.wanted(source);
      field.taken = true;
      field.takenWithRepeats |= column.isArray();
    }
  }

  private ColumnWriter[] writers(List<Column> columns) {
    return columns.stream()
        .map(each -> rowTime.recording(each, writer(each)))
        .toArray(ColumnWriter[]::new);
  }

  private ColumnWriter writer(Column column) {
    if (column instanceof Column.Value value) {
      return valueWriter(value);
    }
    if (column instanceof Column.Nested row) {
      return new NestedWriter(row, writers(row.fields()));
    }
    return switch (((Column.BuiltIn) column).kind()) {
      case RAW -> Parser::writeRaw;
      case UNMATCHED_ROWS, ERROR -> (event, sink) -> ColumnWriter.writeNull(column, sink);
      case TIME -> timeWriter(column);
      case PATTERN -> (event, sink) -> writePattern(column, sink);
      case OFFSET -> (event, sink) -> writeOffset(column, event, sink);
      case BREAKER -> new BreakerWriter();
      case FIELDS -> new FieldsWriter((MapType) column.type(), table, plan.spec.nullIf());
      case COLUMNS -> {
        workspace.allGroups().read = true;
        yield (event, sink) -> writeGroups(column, sink);
      }
    };
  }

  private ValueWriter valueWriter(Column.Value column) {
    Conversion conversion = column.newConversion(times);
    List<FieldRef> sources = column.sources();
    SoleMatch match = workspace.match();
    return sources.size() == 1 && !column.isArray() && match.isOnlySourceOf(sources.get(0).field())
        ? new CaptureWriter(column, conversion, match)
        : new TableWriter(column, conversion, cursor(sources, column.nullIf()));
  }

  private ColumnWriter timeWriter(Column column) {
    Map<Timing, TimeSeeker> seekers = new HashMap<>();
    plan.inputs
        .time()
        .forEach(
            (timing, sources) -> {
              TimeSearch search = Objects.requireNonNull(plan.spec.time().searches().get(timing));
              TextCursor text = cursor(sources, plan.spec.nullIf());
              seekers.put(timing, new TimeSeeker(search, text, times));
            });
    return new EventTimeWriter(column, seekers);
  }

  private TextCursor cursor(List<FieldRef> sources, @Nullable String nullIf) {
    Field[] fields = sources.stream().map(workspace::read).toArray(Field[]::new);
    return new TextCursor(table, fields, nullIf);
  }

  private static @Nullable Fault writeRaw(Event event, ColumnSink sink) {
    sink.writeString(event.bytes(), event.start(), event.end());
    return null;
  }

  private @Nullable Fault writePattern(Column column, ColumnSink sink) {
    if (matchedExpression() == 0) {
      return ColumnWriter.writeNull(column, sink);
    }
    sink.writeInt(matchedExpression());
    return null;
  }

  private static @Nullable Fault writeOffset(Column column, Event event, ColumnSink sink) {
    if (event.offset() == Place.UNKNOWN) {
      return ColumnWriter.writeNull(column, sink);
    }
    sink.writeLong(event.offset());
    return null;
  }

  private @Nullable Fault writeGroups(Column column, ColumnSink sink) {
    int first = table.firstKept(workspace.allGroups());
    sink.beginArray((ArrayType) column.type(), table.countFrom(first));
    for (int at = first; at != FieldTable.NONE; at = table.entry(at).next) {
      FieldTable.Entry group = table.entry(at);
      sink.writeString(group.bytes, group.start, group.end);
    }
    sink.endArray();
    return null;
  }

  /** Encodes the breaker's name only when it changes. */
  private static final class BreakerWriter implements ColumnWriter {
    private String name = "";
    private ByteText encoded = new ByteText("");

    @Override
    public @Nullable Fault write(Event event, ColumnSink sink) {
      if (!name.equals(event.breaker())) {
        name = event.breaker();
        encoded = new ByteText(name);
      }
      encoded.writeTo(sink);
      return null;
    }
  }
}
