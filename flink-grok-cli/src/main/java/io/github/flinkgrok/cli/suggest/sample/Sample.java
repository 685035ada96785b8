package io.github.flinkgrok.cli.suggest.sample;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.cli.suggest.values.Share;
import io.github.flinkgrok.config.ColumnList;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.plan.Binding;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.row.RejectCounter;
import io.github.flinkgrok.row.RowDataSink;
import io.github.flinkgrok.row.RowPipeline;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** The start of a log, which the real breaker and parser read once for each set of options. */
public final class Sample {
  private static final int MAX_BYTES = 16 << 20;
  private static final int MAX_LINES = 20_000;

  /** What some options make of the sample. */
  public record Reading<T>(List<T> rows, List<Reject> rejects) {
    /** The share of the events that are rows. */
    public Share parsed() {
      return new Share(rows.size(), rows.size() + rejects.size());
    }
  }

  private final Map<SuggestedOptions, Reading<String>> texts = new HashMap<>();
  private final byte[] bytes;
  private final int length;
  private final boolean whole;
  private final long timeReference;

  private Sample(byte[] bytes, int length, long timeReference) {
    this.bytes = bytes;
    this.length = length;
    this.whole = length == bytes.length && length < MAX_BYTES;
    this.timeReference = timeReference;
  }

  /**
   * Reads the start of a decompressed log.
   *
   * @param timeReference the epoch milliseconds that give times without a year their year
   */
  public static Sample read(InputStream log, long timeReference) throws IOException {
    byte[] bytes = log.readNBytes(MAX_BYTES);
    int length = 0;
    for (int lines = 0; length < bytes.length; length++) {
      if (startsLine(bytes, length) && ++lines == MAX_LINES) {
        break;
      }
    }
    return new Sample(bytes, length, timeReference);
  }

  /** An empty line does not count. Nor does the zero byte of a line end in UTF-16. */
  private static boolean startsLine(byte[] bytes, int at) {
    return at > 0 && isLineEnd(bytes[at - 1]) && !isLineEnd(bytes[at]) && bytes[at] != 0;
  }

  private static boolean isLineEnd(byte b) {
    return b == '\n' || b == '\r';
  }

  /** Whether the log holds no more than this. */
  public boolean isWhole() {
    return whole;
  }

  public long timeReference() {
    return timeReference;
  }

  public Reading<String> texts(SuggestedOptions options) {
    return texts.computeIfAbsent(
        options, key -> rows(key, "_raw STRING", row -> row.getString(0).toString()));
  }

  /** Each event's fields that have a value, in order. */
  public Reading<Map<String, String>> fields(SuggestedOptions options) {
    // A container runtime gives its fields only to columns that name them.
    List<String> named =
        List.of("cri", "docker").contains(options.get("envelope"))
            ? List.of("time", "stream")
            : List.of();
    String columns = named.stream().map(", `%s` STRING"::formatted).collect(Collectors.joining());
    return rows(options, "_fields MAP<STRING, STRING>" + columns, row -> fieldsOf(row, named));
  }

  /** The fields to which some event gives several values. */
  public Set<String> repeatedFields(SuggestedOptions options) {
    Set<String> repeated = new HashSet<>();
    rows(options, "_fields MAP<STRING, ARRAY<STRING>>", row -> row).rows().stream()
        .filter(row -> !row.isNullAt(0))
        .map(row -> row.getMap(0))
        .forEach(
            map -> {
              for (int i = 0; i < map.size(); i++) {
                if (!map.valueArray().isNullAt(i) && map.valueArray().getArray(i).size() > 1) {
                  repeated.add(map.keyArray().getString(i).toString());
                }
              }
            });
    return repeated;
  }

  public <T> Reading<T> rows(
      SuggestedOptions options, String columns, Function<RowData, T> convert) {
    ResolvedSpec spec = ResolvedSpec.fromOptions(options.map(), BreakerType.LINE);
    Plan plan = spec.bind(Binding.declared(ColumnList.parse(columns)).withRejectsReceived());

    RowDataSink row = new RowDataSink(plan.rowType());
    Reading<T> reading = new Reading<>(new ArrayList<>(), new ArrayList<>());
    RowPipeline.Receiver receiver =
        new RowPipeline.Receiver() {
          @Override
          public void row(Event event) {
            reading.rows().add(convert.apply(row.row()));
          }

          @Override
          public void reject(Reject reject, @Nullable Event event) {
            // An over-long line is rejected in several parts.
            List<Reject> rejects = reading.rejects();
            if (reject.reason() != Reason.TOO_LONG
                || rejects.isEmpty()
                || rejects.get(rejects.size() - 1).place().line() != reject.place().line()) {
              rejects.add(reject);
            }
          }
        };
    RowPipeline sink = new RowPipeline(plan, RejectCounter.Scope.TRIAL, row, receiver);
    sink.timeReference(timeReference);
    Breaker breaker = spec.breaker().newBreaker("");
    breaker.feed(bytes, 0, length, sink);
    // Otherwise the last event may have been cut short by the sample, and so does not count.
    if (whole) {
      breaker.finish(sink);
    }
    return reading;
  }

  private static Map<String, String> fieldsOf(RowData row, List<String> named) {
    Map<String, String> fields = new LinkedHashMap<>();
    if (!row.isNullAt(0)) {
      MapData map = row.getMap(0);
      for (int i = 0; i < map.size(); i++) {
        if (!map.valueArray().isNullAt(i)) {
          fields.put(
              map.keyArray().getString(i).toString(), map.valueArray().getString(i).toString());
        }
      }
    }
    for (int i = 0; i < named.size(); i++) {
      if (!row.isNullAt(i + 1)) {
        fields.put(named.get(i), row.getString(i + 1).toString());
      }
    }
    return fields;
  }
}
