package io.github.flinkgrok.datastream;

import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.GrokSpec;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.datastream.breaking.BreakFunction;
import io.github.flinkgrok.datastream.breaking.BreakOperator;
import io.github.flinkgrok.datastream.parsing.LineTimes;
import io.github.flinkgrok.datastream.parsing.ParseFunction;
import io.github.flinkgrok.datastream.parsing.ParseInput;
import io.github.flinkgrok.datastream.parsing.ParseOperator;
import io.github.flinkgrok.datastream.parsing.RowPlan;
import io.github.flinkgrok.datastream.parsing.RowPlanner;
import io.github.flinkgrok.event.SpecException;
import org.apache.flink.annotation.PublicEvolving;
import org.apache.flink.api.common.eventtime.SerializableTimestampAssigner;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.types.Row;

/**
 * Breaks and parses a {@link DataStream}. Every method checks its arguments at once, and throws a
 * {@link SpecException} that names the mistake.
 *
 * <pre>{@code
 * DataStream<StreamEvent<Line>> events =
 *     GrokStreams.breakEvents(lines.keyBy(Line::pod), Line::text, spec);
 * ParsedStream<Row> parsed = GrokStreams.parse(events, spec, Columns.derived().keep("pod"));
 * }</pre>
 */
@PublicEvolving
public final class GrokStreams {
  private GrokStreams() {}

  /** Parses into rows with a column for each field of the expressions. */
  public static ParsedStream<Row> parse(DataStream<?> input, GrokSpec spec) {
    return parse(input, spec, Columns.derived());
  }

  /**
   * Parses strings, byte arrays or {@link StreamEvent}s. Of a {@code Row}, tuple, POJO or record it
   * parses the field that the spec's {@code source} names, and keeps all fields.
   */
  public static <I, O> ParsedStream<O> parse(
      DataStream<I> input, GrokSpec spec, Columns<O> columns) {
    return parse(input, ParseInput.of(input, ResolvedSpec.of(spec)), spec, columns);
  }

  /** Parses the text of each record. */
  public static <I, O> ParsedStream<O> parse(
      DataStream<I> input, TextSelector<I> text, GrokSpec spec, Columns<O> columns) {
    return parse(input, ParseInput.of(input.getType(), text, ResolvedSpec.of(spec)), spec, columns);
  }

  private static <I, O> ParsedStream<O> parse(
      DataStream<I> stream, ParseInput<I> input, GrokSpec spec, Columns<O> columns) {
    RowPlan<O> rows = RowPlanner.plan(ResolvedSpec.of(spec), input, columns.request);
    return new ParsedStream<>(
        stream.transform("Grok parse", rows.info(), new ParseOperator.Factory<>(input, rows)));
  }

  /** Joins each key's lines into events, with the spec's breaker. A line needs no line end. */
  public static <T> SingleOutputStreamOperator<StreamEvent<T>> breakEvents(
      KeyedStream<T, ?> lines, TextSelector<T> text, GrokSpec spec) {
    return breakKeys(lines, Utf8Text.of(text, ResolvedSpec.of(spec).breaker()), true, spec);
  }

  /** Cuts each key's bytes into events. A chunk may end anywhere, even within a character. */
  public static <T> SingleOutputStreamOperator<StreamEvent<T>> breakChunks(
      KeyedStream<T, ?> chunks, BytesSelector<T> bytes, GrokSpec spec) {
    return breakKeys(chunks, bytes, false, spec);
  }

  private static <T> SingleOutputStreamOperator<StreamEvent<T>> breakKeys(
      KeyedStream<T, ?> input, BytesSelector<T> bytes, boolean lines, GrokSpec spec) {
    BreakerSpec breaker = requireBreaker(spec);
    return input.transform(
        "Grok break",
        new StreamEventType<>(input.getType(), breaker),
        new BreakOperator.Factory<>(input.getType(), bytes, lines, breaker));
  }

  /**
   * Gives each line its {@code _time}, for a watermark strategy. A line that has none, or that the
   * spec's expressions do not match, gets the start of 1970 and so never advances the watermark.
   */
  public static <T> SerializableTimestampAssigner<T> lineTimes(
      TextSelector<T> text, GrokSpec spec) {
    return new LineTimes<>(text, ResolvedSpec.of(spec));
  }

  /** A flat-map function that parses strings into rows of derived columns. */
  public static FlatMapFunction<String, Row> parseFunction(GrokSpec spec) {
    return parseFunction(Types.STRING, spec, Columns.derived());
  }

  /**
   * {@link #parse(DataStream, GrokSpec, Columns)} as a flat-map function: without a side output.
   */
  public static <I, O> FlatMapFunction<I, O> parseFunction(
      TypeInformation<I> type, GrokSpec spec, Columns<O> columns) {
    if (columns.request.eventTime() != null) {
      throw new SpecException("A flat-map function cannot set timestamps: use GrokStreams.parse.");
    }
    ParseInput<I> input = ParseInput.of(type, ResolvedSpec.of(spec));
    return new ParseFunction<>(
        input, RowPlanner.plan(ResolvedSpec.of(spec), input, columns.request));
  }

  /** A flat-map function that breaks each record's text. It never joins across records. */
  public static <T> FlatMapFunction<T, StreamEvent<T>> breakFunction(
      TypeInformation<T> type, TextSelector<T> text, GrokSpec spec) {
    return new BreakFunction<>(
        type, Utf8Text.of(text, ResolvedSpec.of(spec).breaker()), requireBreaker(spec));
  }

  private static BreakerSpec requireBreaker(GrokSpec spec) {
    if (ResolvedSpec.of(spec).breaker().rule().cut().type() == BreakerType.NONE) {
      throw new SpecException(
          "Breaking needs a breaker: set 'grok.breaker' to one such as line or stack-trace.");
    }
    return ResolvedSpec.of(spec).breaker();
  }
}
