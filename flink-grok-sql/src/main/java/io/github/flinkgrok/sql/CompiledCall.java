package io.github.flinkgrok.sql;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.row.RejectCounter;
import io.github.flinkgrok.row.RowDataSink;
import io.github.flinkgrok.row.RowPipeline;
import org.apache.flink.annotation.Internal;
import org.apache.flink.core.memory.MemorySegment;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.binary.BinaryStringData;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.utils.DataTypeUtils;
import org.jspecify.annotations.Nullable;

/** One call of a {@link ParsingFunction} in a running job. Public for Flink's generated code. */
@SuppressWarnings({"NullAway.Init", "unused"}) // Flink calls open first; the literals are compiled.
@Internal
public abstract class CompiledCall extends TableFunction<RowData> implements RowPipeline.Receiver {
  private static final long serialVersionUID = 1L;

  private final FunctionSignature signature;
  private final LogicalType resultType;
  private final BoundSpec spec;

  transient RowPipeline pipeline;
  private transient RowDataSink sink;
  private transient Breaker breaker;

  CompiledCall(FunctionSignature signature, BoundSpec spec, LogicalType resultType) {
    this.resultType = resultType;
    this.signature = signature;
    this.spec = spec;
  }

  @Override
  public TypeInference getTypeInference(DataTypeFactory types) {
    return signature.inference(
        TypeStrategies.explicit(DataTypeUtils.toInternalDataType(resultType)));
  }

  @Override
  public void open(FunctionContext context) {
    breaker = spec.newBreaker("");

    sink = new RowDataSink(spec.plan().rowType());
    pipeline =
        new RowPipeline(
            spec.plan(), RejectCounter.Scope.FUNCTION, sink, this, context.getMetricGroup());
  }

  @Override
  public void row(Event event) {
    collect(sink.row());
  }

  @Override
  public void rejectRow(Reject reject) {
    collect(sink.row());
  }

  // One method for each count, because variable arguments would cost an array per row.

  public abstract void eval(@Nullable StringData input);

  public void eval(@Nullable StringData input, StringData second) {
    eval(input);
  }

  public void eval(@Nullable StringData input, StringData second, StringData third) {
    eval(input);
  }

  public void eval(
      @Nullable StringData input, StringData second, StringData third, StringData fourth) {
    eval(input);
  }

  /** Sends all events of the text to the sink, where possible from Flink's own bytes. */
  final void breakUp(StringData input, EventSink events) {
    BinaryStringData text = (BinaryStringData) input;
    MemorySegment[] segments = text.getSegments();
    if (segments.length == 1 && !segments[0].isOffHeap()) {
      int start = text.getOffset();
      breaker.cutWhole(segments[0].getArray(), start, start + text.getSizeInBytes(), events);
    } else {
      byte[] bytes = text.toBytes();
      breaker.cutWhole(bytes, 0, bytes.length, events);
    }
  }
}
