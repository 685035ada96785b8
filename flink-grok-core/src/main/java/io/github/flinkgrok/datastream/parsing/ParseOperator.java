package io.github.flinkgrok.datastream.parsing;

import io.github.flinkgrok.datastream.OperatorFactory;
import io.github.flinkgrok.event.Reject;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;

/** Parses records into rows, with the rejects on a side output. */
@Internal
public final class ParseOperator<I, O> extends OperatorFactory.Operator<I, O>
    implements SubtaskParser.Output<O> {
  private static final long serialVersionUID = 1L;

  public static final OutputTag<Reject> REJECTS =
      new OutputTag<>("grok-rejects", Types.POJO(Reject.class));

  public static final class Factory<I, O> extends OperatorFactory<I, O> {
    private static final long serialVersionUID = 1L;

    private final ParseInput<I> input;
    private final RowPlan<O> rows;

    public Factory(ParseInput<I> input, RowPlan<O> rows) {
      this.input = input;
      this.rows = rows;
    }

    @Override
    protected ParseOperator<I, O> create(StreamOperatorParameters<O> parameters) {
      return new ParseOperator<>(this, parameters);
    }

    @Override
    public Class<ParseOperator> getStreamOperatorClass(ClassLoader classes) {
      return ParseOperator.class;
    }
  }

  private final Factory<I, O> settings;

  @SuppressWarnings("NullAway.Init") // Flink calls initializeState first.
  private SubtaskParser<I, O> parsing;

  private ParseOperator(Factory<I, O> settings, StreamOperatorParameters<O> parameters) {
    super(parameters);
    this.settings = settings;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    // The job graph has a serializer for a side output only if some operator reads it.
    boolean received = config.getTypeSerializerSideOut(REJECTS, getUserCodeClassloader()) != null;
    parsing =
        new SubtaskParser<>(
            settings.input,
            settings.rows,
            received,
            getMetricGroup(),
            context.getOperatorStateStore(),
            this);
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    parsing.snapshot();
  }

  @Override
  public void processElement(StreamRecord<I> element) {
    parsing.accept(element.getValue(), element.getTimestamp());
  }

  @Override
  public void row(O row, long timestamp) {
    output.collect(stamped(row, timestamp));
  }

  @Override
  public void reject(Reject reject, long timestamp) {
    output.collect(REJECTS, stamped(reject, timestamp));
  }
}
