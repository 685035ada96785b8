package io.github.flinkgrok.sql.stream;

import io.github.flinkgrok.breaker.Breaker;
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
  private boolean continuation;

  LinePreview(StreamPlan plan) {
    this.plan = plan;
    hasRowTime = StreamPlan.hasRowTime(plan.columns());
    joins = StreamPlan.joinsLines(plan.breaker());
    breaker = plan.breaker().newBreaker("");
    startsEvent = plan.breaker().newStartTest();
    pipeline =
        new MessagePipeline(
            plan,
            RejectCounter.Scope.TRIAL,
            new UnregisteredMetricsGroup(),
            rows::add,
            rejectRow -> {});
    rowTimes = new LastRowTimes(pipeline.events);
  }

  /** The list is reused by the next call. */
  List<RowData> rows(RowData message, byte[] bytes, long recordTimestamp, String key) {
    rows.clear();
    if (!hasRowTime) {
      RowData nulls = new GenericRowData(plan.columns().selected.size());
      rows.add(plan.layout().withMetadata(nulls, message));
      return rows;
    }

    pipeline.turnTo(message, recordTimestamp, key);
    continuation = false;
    breaker.setSource(key);
    breaker.cutWhole(bytes, 0, bytes.length, this);
    if (!rows.isEmpty()) {
      open.remove(key);
    } else if (joins && (!continuation || open.containsKey(key))) {
      openEvent(key).feedLine(bytes, 0, bytes.length, pipeline.events);
    }

    return rows;
  }

  /** A line of a stack trace must not advance the watermark by a date that it quotes. */
  @Override
  public void event(Event event) {
    if (startsEvent.test(event)) {
      pipeline.events.event(event);
    } else {
      continuation = true;
    }
  }

  @Override
  public void reject(Reject reject) {}

  private Breaker openEvent(String key) {
    Breaker joiner = open.computeIfAbsent(key, plan.breaker()::newBreaker);
    if (open.size() > MOST_OPEN_EVENTS) {
      open.remove(open.keySet().iterator().next());
    }
    return joiner;
  }
}
