package io.github.flinkgrok.sql;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.row.RejectCounter;
import io.github.flinkgrok.row.RowPipeline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.functions.util.ListCollector;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** Turns each message, or each message's key, into rows. No event spans two messages. */
@SuppressWarnings("NullAway.Init") // Flink calls open first.
final class MessageDecoder implements DeserializationSchema<RowData>, RowPipeline.Receiver {
  private static final long serialVersionUID = 1L;

  private final BoundSpec spec;
  private final String source;
  private final boolean readsKeys;
  private final TypeInformation<RowData> type;

  /** What a message without a key is, if the key has a column that cannot be NULL. */
  private transient @Nullable Reject missingKey;

  private transient Breaker breaker;
  private transient RowPipeline pipeline;
  private transient GenericRowSink sink;

  /** Null if no reject needs a row time. */
  private transient @Nullable PartitionRowTimes partitions;

  private transient Collector<RowData> out;

  MessageDecoder(BoundSpec spec, String table, boolean readsKeys, TypeInformation<RowData> type) {
    this.spec = spec;
    this.readsKeys = readsKeys;
    this.type = type;
    source = (readsKeys ? "the key of " : "") + "a message of table " + quote(table);
  }

  @Override
  public void open(InitializationContext context) {
    Plan plan = spec.plan();
    breaker = spec.newBreaker(source);

    sink = new GenericRowSink(plan.rowType());

    // The formats of the key and of the value are given the same group.
    MetricGroup group = context.getMetricGroup();
    pipeline =
        new RowPipeline(
            plan,
            RejectCounter.Scope.STREAM,
            sink,
            this,
            readsKeys ? group.addGroup("key") : group);
    partitions = pipeline.parser().rowTime().isRecorded() ? new PartitionRowTimes(pipeline) : null;
    missingKey = plan.requiredColumn().map(this::missingKey).orElse(null);
  }

  @Override
  public void deserialize(byte @Nullable [] message, Collector<RowData> out) {
    this.out = out;
    if (readsKeys) {
      // A key's collector does not lead to its partition, and 1970 advances no watermark.
      pipeline.lastRowTime(null);
    } else if (partitions != null) {
      partitions.turnTo(out);
    }
    long eventsBefore = pipeline.events();
    if (message != null) {
      breaker.cutWhole(message, 0, message.length, pipeline);
    }
    // Kafka's connector joins the value's rows with the key's, and so would drop them in silence.
    if (readsKeys && pipeline.events() == eventsBefore) {
      if (missingKey == null) {
        out.collect(new GenericRowData(spec.plan().selected.size()));
      } else {
        pipeline.reject(missingKey);
      }
    }
  }

  @Override
  public @Nullable RowData deserialize(byte @Nullable [] message) throws IOException {
    List<RowData> rows = new ArrayList<>(1);
    deserialize(message, new ListCollector<>(rows));
    if (rows.size() > 1) {
      throw new IOException(
          ("This connector takes one row from a message, but %s gives %d. Read the message as one"
                  + " string, and cut it with GROK_EVENTS.")
              .formatted(source, rows.size()));
    }
    return rows.isEmpty() ? null : rows.get(0);
  }

  @Override
  public void row(Event event) {

    out.collect(sink.row());
  }

  @Override
  public void rejectRow(Reject reject) {
    out.collect(sink.row());
  }

  @Override
  public boolean isEndOfStream(RowData row) {
    return false;
  }

  @Override
  public TypeInformation<RowData> getProducedType() {
    return type;
  }

  private Reject missingKey(String column) {
    return new Reject(
        "",
        Reason.MISSING_REQUIRED,
        "the message has no key, which column " + quote(column) + " needs",
        new Place(source, Place.UNKNOWN, Place.UNKNOWN));
  }
}
