package io.github.flinkgrok.examples;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.GrokSpec;
import io.github.flinkgrok.datastream.Columns;
import io.github.flinkgrok.datastream.GrokStreams;
import io.github.flinkgrok.datastream.ParsedStream;
import io.github.flinkgrok.datastream.StreamEvent;
import io.github.flinkgrok.event.Messages;
import java.time.Duration;
import java.time.Instant;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Counts each pod's errors per minute of their own time, in a log whose lines are {@code pod |
 * text}. Counts go to {@code counts}, and all that cannot be counted to {@code dead-letters}.
 */
@Command(name = "ErrorsPerMinute")
public final class ErrorsPerMinute extends Job {
  public record Line(String pod, String text) {}

  public record Entry(String pod, String level, String message) {}

  @Option(names = "--monitor", description = "Keeps looking for new files in the input folder")
  boolean monitor;

  public static void main(String... arguments) throws Exception {
    new ErrorsPerMinute().start(arguments);
  }

  @Override
  void run() throws Exception {
    StreamExecutionEnvironment env = environment();
    GrokSpec prefix =
        GrokSpec.builder().pattern("^%{NOTSPACE:pod} \\| ?%{GREEDYDATA:text}").build();
    ParsedStream<Line> labelled = GrokStreams.parse(read(env), prefix, Columns.of(Line.class));

    GrokSpec spec =
        GrokSpec.builder()
            .breaker(BreakerType.STACK_TRACE)
            .pattern("\\A%{TIMESTAMP_ISO8601} %{LOGLEVEL:level} +%{GREEDYDATA:message}")
            .build();
    DataStream<Line> lines =
        labelled
            .rows()
            .uid("label")
            .assignTimestampsAndWatermarks(
                WatermarkStrategy.<Line>forBoundedOutOfOrderness(Duration.ofSeconds(5))
                    .withIdleness(Duration.ofMinutes(1))
                    .withTimestampAssigner(GrokStreams.lineTimes(Line::text, spec)));
    DataStream<StreamEvent<Line>> events =
        GrokStreams.breakEvents(lines.keyBy(Line::pod), Line::text, spec).uid("join");
    ParsedStream<Entry> entries =
        GrokStreams.parse(events, spec, Columns.of(Entry.class).keep("pod").eventTime("_time"));

    OutputTag<Entry> late = new OutputTag<>("late", entries.rows().getType());
    SingleOutputStreamOperator<String> counts =
        entries
            .rows()
            .uid("parse")
            .filter(entry -> entry.level().equals("ERROR"))
            .keyBy(Entry::pod)
            .window(TumblingEventTimeWindows.of(Duration.ofMinutes(1)))
            .sideOutputLateData(late)
            .aggregate(new Count(), new Describe())
            .uid("count");

    write(counts, "counts");
    write(
        labelled
            .rejects()
            .union(entries.rejects())
            .map(reject -> deadLetter(reject.place().source(), reject.error(), reject.text()))
            .union(
                counts
                    .getSideOutput(late)
                    .map(entry -> deadLetter(entry.pod(), "late", entry.message()))),
        "dead-letters");
    env.execute("Errors per minute");
  }

  private DataStream<String> read(StreamExecutionEnvironment env) {
    FileSource.FileSourceBuilder<String> files =
        FileSource.forRecordStreamFormat(new TextLineInputFormat(), new Path(input));
    if (monitor) {
      files.monitorContinuously(Duration.ofSeconds(1));
    }
    return env.fromSource(files.build(), WatermarkStrategy.noWatermarks(), "Log").uid("log");
  }

  /** One line, whatever the text holds. */
  private static String deadLetter(String pod, String why, String text) {
    return Messages.printable((pod.isEmpty() ? "?" : pod) + " | " + why + " | " + text);
  }

  private static final class Count implements AggregateFunction<Entry, Long, Long> {
    private static final long serialVersionUID = 1L;

    @Override
    public Long createAccumulator() {
      return 0L;
    }

    @Override
    public Long add(Entry entry, Long count) {
      return count + 1;
    }

    @Override
    public Long merge(Long some, Long others) {
      return some + others;
    }

    @Override
    public Long getResult(Long count) {
      return count;
    }
  }

  private static final class Describe implements WindowFunction<Long, String, String, TimeWindow> {
    private static final long serialVersionUID = 1L;

    @Override
    public void apply(String pod, TimeWindow window, Iterable<Long> count, Collector<String> out) {
      Instant minute = Instant.ofEpochMilli(window.getStart());
      out.collect(minute + " " + Messages.printable(pod) + " " + count.iterator().next());
    }
  }
}
