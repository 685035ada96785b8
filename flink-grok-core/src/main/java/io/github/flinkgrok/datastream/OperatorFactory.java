package io.github.flinkgrok.datastream;

import static org.apache.flink.api.common.eventtime.TimestampAssigner.NO_TIMESTAMP;

import org.apache.flink.annotation.Internal;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Creates an operator in its task. On Flink 1.20 only an operator from a factory is chained. */
@Internal
public abstract class OperatorFactory<I, O> extends AbstractStreamOperatorFactory<O>
    implements OneInputStreamOperatorFactory<I, O> {
  private static final long serialVersionUID = 1L;

  protected OperatorFactory() {
    chainingStrategy = ChainingStrategy.ALWAYS;
  }

  protected abstract Operator<I, O> create(StreamOperatorParameters<O> parameters);

  @Override
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Flink's signature.
  public <T extends StreamOperator<O>> T createStreamOperator(
      StreamOperatorParameters<O> parameters) {
    return (T) create(parameters);
  }

  /** It is never serialized: its factory is. */
  public abstract static class Operator<I, O> extends AbstractStreamOperator<O>
      implements OneInputStreamOperator<I, O> {
    private static final long serialVersionUID = 1L;

    protected Operator(StreamOperatorParameters<O> parameters) {
      processingTimeService = parameters.getProcessingTimeService();
      setup(parameters.getContainingTask(), parameters.getStreamConfig(), parameters.getOutput());
    }

    public static <V> StreamRecord<V> stamped(V value, long timestamp) {
      return timestamp == NO_TIMESTAMP
          ? new StreamRecord<>(value)
          : new StreamRecord<>(value, timestamp);
    }
  }
}
