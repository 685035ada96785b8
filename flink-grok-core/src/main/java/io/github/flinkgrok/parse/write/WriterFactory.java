package io.github.flinkgrok.parse.write;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.Timing;
import io.github.flinkgrok.parse.convert.ByteText;
import io.github.flinkgrok.parse.convert.ColumnSink;
import io.github.flinkgrok.parse.convert.TimeContext;
import io.github.flinkgrok.parse.extract.Fault;
import io.github.flinkgrok.parse.extract.Field;
import io.github.flinkgrok.parse.extract.FieldRegistry;
import io.github.flinkgrok.parse.extract.FieldTable;
import io.github.flinkgrok.parse.extract.SoleMatch;
import io.github.flinkgrok.parse.extract.TextCursor;
import io.github.flinkgrok.parse.extract.Workspace;
import io.github.flinkgrok.parse.plan.Column;
import io.github.flinkgrok.parse.plan.FieldRef;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.parse.plan.TimeSearch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.MapType;
import org.jspecify.annotations.Nullable;

/** Makes the writers of one parser's columns. Each marks the fields that it needs extracted. */
@Internal
public final class WriterFactory {
  private final Plan plan;
  private final Workspace workspace;
  private final FieldRegistry registry;
  private final FieldTable table;
  private final TimeContext times;
  private final RuntimeTime runtimeTime;
  private final RowTimeValues rowTime;
  private final IntSupplier matchedExpression;
  private final Consumer<Fault> onWarning;

  /**
   * @param matchedExpression gives the value of {@code _pattern}, or 0
   * @param onWarning is told of each bad value that {@code on-error} turns into NULL
   */
  public WriterFactory(
      Plan plan,
      Workspace workspace,
      TimeContext times,
      RuntimeTime runtimeTime,
      RowTimeValues rowTime,
      IntSupplier matchedExpression,
      Consumer<Fault> onWarning) {
    this.plan = plan;
    this.workspace = workspace;
    this.times = times;
    this.runtimeTime = runtimeTime;
    this.rowTime = rowTime;
    this.matchedExpression = matchedExpression;
    this.onWarning = onWarning;
    registry = workspace.registry();
    table = workspace.table();
    List<Column.Value> values = plan.columns.stream().flatMap(Column::values).toList();
    values.forEach(this::markOwnField);
    values.forEach(this::markTaken);
  }

  public RejectRow rejectRow(List<Column> columns) {
    Map<String, TableWriter> kept = new HashMap<>();
    columns.stream()
        .flatMap(Column::values)
        .filter(each -> each.options().keepOnReject())
        .forEach(
            each -> kept.put(each.path(), tableWriter(each.rejectingBadValues(), fault -> {})));
    return new RejectRow(columns, rowTime, kept);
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

  public ColumnWriter[] writers(List<Column> columns) {
    return columns.stream()
        .map(each -> rowTime.recording(each, writer(each)))
        .toArray(ColumnWriter[]::new);
  }

  private ColumnWriter writer(Column column) {
    if (column instanceof Column.Value value) {
      return valueWriter(value, onWarning);
    }
    if (column instanceof Column.Nested row) {
      return new NestedWriter(row, writers(row.fields()));
    }
    return switch (((Column.BuiltIn) column).kind()) {
      case RAW -> WriterFactory::writeRaw;
      case UNMATCHED_ROWS, ERROR -> (event, sink) -> ColumnWriter.writeNull(column, sink);
      case WARNINGS -> new WarningsWriter(column, plan, this::valueWriter);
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

  private ValueWriter valueWriter(Column.Value column, Consumer<Fault> warnings) {
    List<FieldRef> sources = column.sources();
    SoleMatch match = workspace.match();
    boolean isOneCapture =
        sources.size() == 1 && !column.isArray() && match.isOnlySourceOf(sources.get(0).field());
    return isOneCapture && !column.options().unquote()
        ? new CaptureWriter(column, column.newConversion(times), match, warnings)
        : tableWriter(column, warnings);
  }

  private TableWriter tableWriter(Column.Value column, Consumer<Fault> warnings) {
    return new TableWriter(
        column, column.newConversion(times), table, TextCursor.of(workspace, column), warnings);
  }

  private ColumnWriter timeWriter(Column column) {
    Map<Timing, TimeSeeker> seekers = new HashMap<>();
    plan.inputs
        .time()
        .forEach(
            (timing, sources) -> {
              TimeSearch search = Objects.requireNonNull(plan.spec.time().searches().get(timing));
              TextCursor text = TextCursor.of(workspace, sources, plan.spec.nullIf());
              seekers.put(timing, new TimeSeeker(search, text, times, runtimeTime));
            });
    return new EventTimeWriter(column, seekers);
  }

  private static @Nullable Fault writeRaw(Event event, ColumnSink sink) {
    sink.writeString(event.bytes(), event.start(), event.end());
    return null;
  }

  private @Nullable Fault writePattern(Column column, ColumnSink sink) {
    int matched = matchedExpression.getAsInt();
    if (matched == 0) {
      return ColumnWriter.writeNull(column, sink);
    }
    sink.writeInt(matched);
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
