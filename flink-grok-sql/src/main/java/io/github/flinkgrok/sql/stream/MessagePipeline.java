package io.github.flinkgrok.sql.stream;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.row.RejectCounter;
import io.github.flinkgrok.row.RowDataSink;
import io.github.flinkgrok.row.RowPipeline;
import java.util.function.Consumer;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;

/** A {@link RowPipeline} whose rows get the metadata, and whose rejects the place, of a message. */
final class MessagePipeline implements RowPipeline.Receiver {
  final RowPipeline events;
  private final MessageLayout layout;
  private final boolean keyIsOneLog;
  private final RowDataSink sink;
  private final Consumer<RowData> rows;
  private final Consumer<RowData> rejectRows;

  @SuppressWarnings("NullAway.Init") // turnTo comes before any event.
  private RowData message;

  MessagePipeline(
      StreamPlan plan,
      RejectCounter.Scope scope,
      MetricGroup metrics,
      Consumer<RowData> rows,
      Consumer<RowData> rejectRows) {
    this.rows = rows;
    this.rejectRows = rejectRows;
    layout = plan.layout();
    keyIsOneLog =
        StreamPlan.joinsLines(plan.breaker())
            || !plan.breaker().decoding().envelopeKeys().isEmpty();
    sink = new RowDataSink(plan.columns().rowType());
    events = new RowPipeline(plan.columns(), scope, sink, this, metrics);
  }

  /** Names the message in which the next events begin. */
  void turnTo(RowData message, long recordTimestamp, String key) {
    this.message = message;
    if (keyIsOneLog) {
      events.startKey(key);
    } else {
      events.startPartition(key);
    }
    events.recordTime(recordTimestamp);
    TimestampData fileTime = layout.fileTime(message);
    if (fileTime != null) {
      events.timeReference(fileTime.getMillisecond());
    }
  }

  @Override
  public void row(Event event) {
    rows.accept(layout.withMetadata(sink.row(), message));
  }

  @Override
  public void rejectRow(Reject reject) {
    rejectRows.accept(layout.withMetadata(sink.row(), message));
  }

  @Override
  public Place locate(Place inText) {
    return layout.place(message);
  }
}
