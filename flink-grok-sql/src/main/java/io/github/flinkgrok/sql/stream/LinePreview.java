package io.github.flinkgrok.sql.stream;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.datastream.EventCopy;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.row.RejectCounter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Finds out, before the shuffle, which row a line begins. The first line of an event usually gives
 * its row time alone. Only if it does not, as under a pattern that spans lines, is the event joined
 * here as well. Nothing is logged or counted.
 */
final class LinePreview implements EventSink {
  /** Beyond this, the event that was fed longest ago is dropped, and so advances no watermark. */
  private static final int MOST_OPEN_EVENTS = 1024;

  final LastRowTimes rowTimes;
  private final StreamPlan plan;
  private final boolean hasRowTime;
  private final boolean joins;
  private final Breaker breaker;
  private final Predicate<Event> startsEvent;
  private final MessagePipeline pipeline;
  private final List<RowData> rows = new ArrayList<>();
  private final Map<String, Breaker> open = new LinkedHashMap<>(16, 0.75f, true);
  private final BreakerSpec lineBreaker;

  @SuppressWarnings("NullAway.Init") // start comes before any line.
  private RowData message;

  private long recordTimestamp;
  private @Nullable EventCopy envelope;
  private boolean continuation;

  LinePreview(StreamPlan plan) {
    this.plan = plan;
    hasRowTime = StreamPlan.hasRowTime(plan.columns());
    joins = StreamPlan.joinsLines(plan.breaker());
    lineBreaker = plan.lineBreaker();
    breaker = lineBreaker.newBreaker("");
    startsEvent = lineBreaker.newStartTest();
    pipeline =
        new MessagePipeline(
            plan,
            RejectCounter.Scope.TRIAL,
            new UnregisteredMetricsGroup(),
            rows::add,
            rejectRow -> {});
    rowTimes = new LastRowTimes(pipeline.events);
  }

  /** Turns to the next message. */
  void start(RowData message, long recordTimestamp, String partition) {
    this.message = message;
    this.recordTimestamp = recordTimestamp;
    rowTimes.turnTo(partition);
    rows.clear();
  }

  void add(InputLine line) {
    if (!hasRowTime) {
      RowData nulls = new GenericRowData(plan.columns().selected.size());
      rows.add(plan.layout().withMetadata(nulls, message));
      return;
    }
    byte[] text = line.text();
    if (text == null) {
      return;
    }
    pipeline.turnTo(message, recordTimestamp, line.key());
    envelope = line.envelope();
    continuation = false;
    int rowsBefore = rows.size();
    breaker.setSource(line.key());
    breaker.cutWhole(text, 0, text.length, this);
    if (rows.size() > rowsBefore) {
      open.remove(line.key());
    } else if (joins && (!continuation || open.containsKey(line.key()))) {
      openEvent(line.key()).feedLine(text, 0, text.length, this);
    }
  }

  /** The rows that the message's lines begin. The list is reused for the next message. */
  List<RowData> rows() {
    return rows;
  }

  /** A line of a stack trace must not advance the watermark by a date that it quotes. */
  @Override
  public void event(Event event) {
    if (!startsEvent.test(event)) {
      continuation = true;
      return;
    }
    if (envelope != null) {
      envelope.addEnvelopeTo(event);
    }
    pipeline.events.event(event);
  }

  @Override
  public void reject(Reject reject) {}

  private Breaker openEvent(String key) {
    Breaker joiner = open.computeIfAbsent(key, lineBreaker::newBreaker);
    if (open.size() > MOST_OPEN_EVENTS) {
      open.remove(open.keySet().iterator().next());
    }
    return joiner;
  }
}
