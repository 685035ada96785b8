package io.github.flinkgrok.sql;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.FlinkVersion;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.InputTypeStrategies;
import org.apache.flink.table.types.inference.InputTypeStrategy;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategy;

/**
 * The arguments of a function, all of them strings.
 *
 * @param required how many of the first must be given
 */
record FunctionSignature(List<String> names, int required) implements Serializable {
  private static final DataType TEXT = DataTypes.STRING().bridgedTo(StringData.class);

  TypeInference inference(TypeStrategy result) {
    TypeInference.Builder inference =
        TypeInference.newBuilder()
            .namedArguments(names)
            .inputTypeStrategy(anyAllowedCount())
            .outputTypeStrategy(result);
    // With typed arguments, the Table API of Flink 1.20 refuses a call that leaves one out.
    if (FlinkVersion.current() != FlinkVersion.v1_20) {
      inference
          .typedArguments(Collections.nCopies(names.size(), TEXT))
          .optionalArguments(
              IntStream.range(0, names.size()).mapToObj(i -> i >= required).toList());
    }
    return inference.build();
  }

  private InputTypeStrategy anyAllowedCount() {
    return InputTypeStrategies.or(
        IntStream.rangeClosed(required, names.size())
            .mapToObj(
                count ->
                    InputTypeStrategies.explicitSequence(
                        names.subList(0, count).toArray(String[]::new),
                        Collections.nCopies(count, TEXT).toArray(DataType[]::new)))
            .toArray(InputTypeStrategy[]::new));
  }
}
