package io.github.flinkgrok.datastream;

import static io.github.flinkgrok.event.Messages.quote;
import static java.util.Objects.requireNonNull;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.GrokSpec;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.datastream.parsing.RowPlanner;
import io.github.flinkgrok.datastream.types.JavaType;
import io.github.flinkgrok.datastream.types.JavaTypes;
import io.github.flinkgrok.datastream.types.ObjectSink;
import io.github.flinkgrok.datastream.types.RecordLayout;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.files.FileMetadata;
import io.github.flinkgrok.files.FileOptions;
import io.github.flinkgrok.files.read.LogTable;
import io.github.flinkgrok.files.source.LogFileSource;
import io.github.flinkgrok.parse.plan.Binding;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.row.RowOutput;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.flink.annotation.PublicEvolving;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.streaming.api.datastream.DataStreamSource;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * Reads log files as named, typed rows: SQL's {@code grok-files}, whose options its methods set.
 *
 * <pre>{@code
 * DataStream<Row> rows = GrokFiles.at("logs/app.log*").read(env, spec);
 * }</pre>
 */
@PublicEvolving
public final class GrokFiles {
  private static final String TIME = "_time";

  private final Configuration options = new Configuration();
  private final Map<String, FileMetadata> metadata = new LinkedHashMap<>();
  private @Nullable WatermarkStrategy<Row> watermarks;

  private GrokFiles() {}

  /** A file, a folder or a glob, on any Flink file system. */
  public static GrokFiles at(String path) {
    return new GrokFiles().set(FileOptions.PATH, path);
  }

  /** A grok expression that chooses files by their paths, and whose captures are fields. */
  public GrokFiles layout(String expression) {
    return set(FileOptions.LAYOUT, expression);
  }

  /** Gives each event a field of this name, which holds the whole path of its file. */
  public GrokFiles pathField(String name) {
    return set(FileOptions.PATH_FIELD, name);
  }

  /** Follows the files as they grow and rotate, and looks for changes this often. */
  public GrokFiles monitor(Duration interval) {
    return set(FileOptions.MONITOR_INTERVAL, interval);
  }

  public GrokFiles quietPeriod(Duration period) {
    return set(FileOptions.QUIET_PERIOD, period);
  }

  /** A new job passes over what the files already hold. It needs {@link #monitor}. */
  public GrokFiles startAtEnd() {
    return set(FileOptions.START_AT, FileOptions.StartAt.END);
  }

  public GrokFiles splitSize(MemorySize size) {
    return set(FileOptions.SPLIT_SIZE, size);
  }

  public GrokFiles skipMissingFiles() {
    return set(FileOptions.SKIP_MISSING_FILES, true);
  }

  /** Adds a column after the parsed ones. */
  public GrokFiles metadata(String column, FileMetadata value) {
    metadata.put(column, value);
    return this;
  }

  /**
   * Gives a watermark that waits for unread files, which one that is assigned later cannot do. The
   * timestamps come from {@link Columns#eventTime}, or else from the strategy.
   */
  public GrokFiles watermarks(WatermarkStrategy<Row> strategy) {
    watermarks = strategy;
    return this;
  }

  /** Rows with a column for each field of the expressions and of the layout. */
  public DataStreamSource<Row> read(StreamExecutionEnvironment env, GrokSpec spec) {
    return read(env, spec, Columns.derived());
  }

  /**
   * Unless the spec has a breaker, each line is an event.
   *
   * @throws SpecException if an option is bad, or a column cannot be filled
   */
  public DataStreamSource<Row> read(
      StreamExecutionEnvironment env, GrokSpec spec, Columns<Row> columns) {
    ResolvedSpec given = ResolvedSpec.of(spec);
    ResolvedSpec forFiles =
        given.breaker().rule().cut().type() == BreakerType.NONE
            ? given.withOptions(spec.options(), BreakerType.LINE)
            : given;
    FileOptions files = FileOptions.read(options, given.library());
    Plan plan = forFiles.bind(binding(columns, files, spec));
    LogTable table =
        LogTable.of(files, forFiles, plan).select(plan, List.copyOf(metadata.values()));
    JavaType.Struct row = rowType(table);
    @SuppressWarnings("unchecked") // The layout is that of a Row.
    TypeInformation<Row> info = (TypeInformation<Row>) row.info();
    LogFileSource<Row> source =
        new LogFileSource<>(
            table,
            type -> output(row),
            info,
            eventTime(columns.request.eventTime(), plan.rowType()));
    return env.fromSource(source, WatermarkStrategy.noWatermarks(), "grok-files");
  }

  private static Binding binding(Columns<Row> columns, FileOptions files, GrokSpec spec) {
    if (columns.request.kept() != null) {
      throw new SpecException("A file has no fields to keep. Use its layout, or its metadata.");
    }
    Map<String, RowType.RowField> declared = new LinkedHashMap<>();
    if (columns.request.derived() && !files.layoutFields().isEmpty()) {
      layoutColumns(files, spec).forEach(column -> declared.put(column.getName(), column));
    }
    columns.request.declared().forEach(column -> declared.put(column.getName(), column));
    if (TIME.equals(columns.request.eventTime())) {
      declared.putIfAbsent(TIME, new RowType.RowField(TIME, new LocalZonedTimestampType(3)));
    }
    List<RowType.RowField> fields = List.copyOf(declared.values());
    return (columns.request.derived()
            ? Binding.derivedAnd(fields)
            : Binding.declared(new RowType(false, fields)))
        .withRowTimeFrom(Stream.ofNullable(columns.request.eventTime()).toList())
        .withGivenFields(files.givenFields());
  }

  /** Typed by their tokens, as those of any expression are. */
  private static List<RowType.RowField> layoutColumns(FileOptions files, GrokSpec spec) {
    return ResolvedSpec.of(spec)
        .withOptions(
            Map.of("grok.pattern", requireNonNull(files.layout()).source()), BreakerType.NONE)
        .bind(Binding.derived())
        .rowType()
        .getFields();
  }

  private JavaType.Struct rowType(LogTable table) {
    List<String> names = new ArrayList<>(table.plan().rowType().getFieldNames());
    for (String name : metadata.keySet()) {
      if (names.contains(name)) {
        throw new SpecException(
            "The metadata column %s has the name of a parsed one.".formatted(quote(name)));
      }
      names.add(name);
    }
    return new JavaType.Struct(
        RecordLayout.row(names),
        Stream.concat(
                table.plan().rowType().getChildren().stream(),
                table.metadata().stream().map(FileMetadata::type))
            .map(type -> JavaTypes.of(type).orElseThrow())
            .toList());
  }

  private static RowOutput<Row> output(JavaType.Struct row) {
    ObjectSink sink = new ObjectSink(row);
    return new RowOutput<>(sink, () -> (Row) row.build(sink.values()));
  }

  private @Nullable WatermarkStrategy<Row> eventTime(@Nullable String name, RowType row) {
    if (name == null) {
      return watermarks;
    }
    int column = RowPlanner.timeColumn(name, row);
    return Objects.requireNonNullElse(watermarks, WatermarkStrategy.<Row>noWatermarks())
        .withTimestampAssigner((each, none) -> each.<Instant>getFieldAs(column).toEpochMilli());
  }

  private <T> GrokFiles set(ConfigOption<T> option, T value) {
    options.set(option, value);
    return this;
  }
}
