package io.github.flinkgrok.sql;

import io.github.flinkgrok.event.SpecException;
import java.util.Optional;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.functions.SpecializedFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.utils.DataTypeUtils;

/**
 * A table function whose first argument is the text to parse, and whose others are literals that
 * make a spec. It only exists at planning: each call is specialized into a {@link CompiledCall}.
 */
abstract class ParsingFunction extends TableFunction<RowData> implements SpecializedFunction {
  private static final long serialVersionUID = 1L;

  private final FunctionSignature signature;

  ParsingFunction(FunctionSignature signature) {
    this.signature = signature;
  }

  /**
   * @throws SpecException if the literals hold a mistake
   */
  abstract BoundSpec bind(Literals literals);

  abstract CompiledCall compile(
      FunctionSignature signature, BoundSpec spec, LogicalType resultType);

  @Override
  public TypeInference getTypeInference(DataTypeFactory types) {
    return signature.inference(
        call -> Optional.of(DataTypeUtils.toInternalDataType(bindCall(call).plan().rowType())));
  }

  @Override
  public UserDefinedFunction specialize(SpecializedContext context) {
    CallContext call = context.getCallContext();
    // The planner's form of the result's type, which it insists on: it drops a TIME's precision.
    LogicalType resultType = call.getOutputDataType().orElseThrow().getLogicalType();
    BoundSpec spec = bindCall(call);
    if (new Literals(signature, call).derivesColumnsFromFiles()) {
      PlannedColumns.requireSame((RowType) resultType, spec.plan().rowType());
    }
    return compile(signature, spec, resultType);
  }

  /** Flink wants to see this method even on a function that it never runs. */
  public void eval(StringData... arguments) {
    throw new IllegalStateException("The planner has not specialized this function.");
  }

  private BoundSpec bindCall(CallContext call) {
    return Validation.of(() -> requireText(bind(new Literals(signature, call))));
  }

  private static BoundSpec requireText(BoundSpec spec) {
    if (!spec.breaker().decoding().charset().equals("UTF-8")) {
      throw new SpecException(
          "Option 'grok.charset' does not apply to a function, whose input is text already."
              + " Set the charset where the bytes are read, or use DECODE.");
    }
    return spec;
  }
}
