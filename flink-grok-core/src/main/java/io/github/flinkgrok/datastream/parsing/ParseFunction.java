package io.github.flinkgrok.datastream.parsing;

import static org.apache.flink.api.common.eventtime.TimestampAssigner.NO_TIMESTAMP;

import io.github.flinkgrok.event.Reject;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.ResultTypeQueryable;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.util.Collector;

/** Parses records into rows. A flat-map has no side output, so only a column receives rejects. */
@Internal
public final class ParseFunction<I, O> extends RichFlatMapFunction<I, O>
    implements CheckpointedFunction, ResultTypeQueryable<O>, SubtaskParser.Output<O> {
  private static final long serialVersionUID = 1L;

  private final ParseInput<I> input;
  private final RowPlan<O> rows;

  @SuppressWarnings("NullAway.Init") // Flink calls initializeState first.
  private transient SubtaskParser<I, O> parsing;

  @SuppressWarnings("NullAway.Init") // Rows only come within flatMap.
  private transient Collector<O> out;

  public ParseFunction(ParseInput<I> input, RowPlan<O> rows) {
    this.input = input;
    this.rows = rows;
  }

  @Override
  public void initializeState(FunctionInitializationContext context) throws Exception {
    MetricGroup metrics = getRuntimeContext().getMetricGroup();
    parsing =
        new SubtaskParser<>(input, rows, false, metrics, context.getOperatorStateStore(), this);
  }

  @Override
  public void snapshotState(FunctionSnapshotContext context) throws Exception {
    parsing.snapshot();
  }

  @Override
  public void flatMap(I element, Collector<O> collector) {
    out = collector;
    parsing.accept(element, NO_TIMESTAMP);
  }

  @Override
  public void row(O row, long timestamp) {
    out.collect(row);
  }

  @Override
  public void reject(Reject reject, long timestamp) {}

  @Override
  public TypeInformation<O> getProducedType() {
    return rows.info();
  }
}
