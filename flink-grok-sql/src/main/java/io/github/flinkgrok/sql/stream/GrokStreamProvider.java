package io.github.flinkgrok.sql.stream;

import io.github.flinkgrok.datastream.OperatorFactory;
import io.github.flinkgrok.event.SpecException;
import java.util.Optional;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.source.DataStreamScanProvider;
import org.apache.flink.table.data.RowData;

/**
 * Adds the operators to the input. It does not use {@code DataStream.transform}, which registers an
 * operator with the environment, so that a program's next job would run it too.
 */
record GrokStreamProvider(
    InputScan input,
    StreamPlan plan,
    TypeInformation<RowData> keyedType,
    TypeInformation<RowData> producedType)
    implements DataStreamScanProvider {

  /** The planner gives the last operator its name and its uid. */
  @Override
  public DataStream<RowData> produceDataStream(
      ProviderContext ids, StreamExecutionEnvironment env) {
    Transformation<RowData> messages = input.produce(ids, env);
    if (!joins()) {
      return new DataStream<>(
          env,
          chain(
              messages,
              "Grok parse",
              new ParseMessagesOperator.Factory(plan, isBounded()),
              producedType));
    }
    requireOrderedSources(messages);
    Transformation<RowData> keyed =
        chain(messages, "Grok key", new KeyMessagesOperator.Factory(plan, isBounded()), keyedType);
    ids.generateUid("grok-key").ifPresent(keyed::setUid);

    KeySelector<RowData, String> key = new KeyedLines(plan.layout());
    OneInputTransformation<RowData, RowData> joined =
        new OneInputTransformation<>(
            new DataStream<>(env, keyed).keyBy(key, Types.STRING).getTransformation(),
            "Grok join",
            new JoinLinesOperator.Factory(plan, keyedType),
            producedType,
            env.getParallelism(),
            false);
    joined.setStateKeySelector(key);
    joined.setStateKeyType(Types.STRING);
    return new DataStream<>(env, joined);
  }

  @Override
  public boolean isBounded() {
    return input.provider().isBounded();
  }

  /** Tells the planner to go back to the job's parallelism, as the shuffle does when joining. */
  @Override
  public Optional<Integer> getParallelism() {
    return joins() ? Optional.empty() : input.parallelism();
  }

  private boolean joins() {
    return StreamPlan.joinsLines(plan.breaker());
  }

  private void requireOrderedSources(Transformation<RowData> messages) {
    if (messages.getParallelism() != 1
        && !plan.layout().identifiesSources()
        && plan.breaker().decoding().envelopeKeys().isEmpty()) {
      throw new SpecException(
          "The input connector is read in parallel and does not tell a message's partition, so the"
              + " lines of different sources would be joined. Set 'input.join-by' or"
              + " 'grok.envelope.key', or read it at parallelism 1.");
    }
  }

  /** At any other parallelism than the input's, messages would be reordered. */
  private static Transformation<RowData> chain(
      Transformation<RowData> input,
      String name,
      OperatorFactory<RowData, RowData> operator,
      TypeInformation<RowData> type) {
    return new OneInputTransformation<>(
        input, name, operator, type, input.getParallelism(), input.isParallelismConfigured());
  }
}
