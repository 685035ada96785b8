package io.github.flinkgrok.sql.stream;

import java.lang.reflect.Method;
import java.util.Optional;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.transformations.TimestampsAndWatermarksTransformation;
import org.apache.flink.table.api.TableException;
import org.apache.flink.table.connector.ParallelismProvider;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.source.DataStreamScanProvider;
import org.apache.flink.table.connector.source.InputFormatProvider;
import org.apache.flink.table.connector.source.ScanTableSource.ScanRuntimeProvider;
import org.apache.flink.table.connector.source.SourceProvider;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Turns the input connector's provider into a stream, as the planner would.
 *
 * @param watermarks null if there are none, or if the connector has taken them
 */
record InputScan(
    ScanRuntimeProvider provider,
    TypeInformation<RowData> type,
    @Nullable WatermarkStrategy<RowData> watermarks) {
  private static final String NAME = "Grok input";

  Optional<Integer> parallelism() {
    return provider instanceof ParallelismProvider declared
        ? declared.getParallelism()
        : Optional.empty();
  }

  Transformation<RowData> produce(ProviderContext ids, StreamExecutionEnvironment env) {
    Transformation<RowData> last = read(ids, env).getTransformation();
    if (last.getUid() == null) {
      ids.generateUid("grok-input").ifPresent(last::setUid);
    }
    parallelism().ifPresent(last::setParallelism);
    if (watermarks == null || provider instanceof SourceProvider) {
      return last;
    }
    Transformation<RowData> marked =
        new TimestampsAndWatermarksTransformation<>(
            "Grok watermarks",
            last.getParallelism(),
            last,
            watermarks,
            last.isParallelismConfigured());
    ids.generateUid("grok-watermarks").ifPresent(marked::setUid);
    return marked;
  }

  private DataStream<RowData> read(ProviderContext ids, StreamExecutionEnvironment env) {
    if (provider instanceof SourceProvider source) {
      return env.fromSource(
          source.createSource(),
          watermarks == null ? WatermarkStrategy.noWatermarks() : watermarks,
          NAME,
          type);
    }
    if (provider instanceof DataStreamScanProvider stream) {
      return stream.produceDataStream(ids, env);
    }
    if (provider instanceof InputFormatProvider format) {
      return env.createInput(format.createInputFormat(), type).name(NAME);
    }
    return readSourceFunction(env);
  }

  /** By reflection, because Flink 2 moved SourceFunction and its provider to other packages. */
  @SuppressWarnings("unchecked") // It is a stream of the given type.
  private DataStream<RowData> readSourceFunction(StreamExecutionEnvironment env) {
    try {
      Method create = provider.getClass().getMethod("createSourceFunction");
      create.setAccessible(true);
      return (DataStream<RowData>)
          StreamExecutionEnvironment.class
              .getMethod("addSource", create.getReturnType(), String.class, TypeInformation.class)
              .invoke(env, create.invoke(provider), NAME, type);
    } catch (ReflectiveOperationException e) {
      throw new TableException(
          "grok-stream cannot read through " + provider.getClass().getName() + ".", e);
    }
  }
}
