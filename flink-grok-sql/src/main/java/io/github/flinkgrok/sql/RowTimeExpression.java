package io.github.flinkgrok.sql;

import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.parse.plan.RowTimeSources;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.expressions.CallExpression;
import org.apache.flink.table.expressions.FieldReferenceExpression;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.expressions.TypeLiteralExpression;
import org.apache.flink.table.expressions.ValueLiteralExpression;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.utils.EncodingUtils;

/** Finds the columns that a table's watermark is on, or is computed from. */
final class RowTimeExpression {
  private RowTimeExpression() {}

  static RowTimeSources sources(ResolvedSchema schema) {
    // Flink allows a table one watermark at most.
    if (schema.getWatermarkSpecs().isEmpty()) {
      return RowTimeSources.NONE;
    }
    String rowTime = schema.getWatermarkSpecs().get(0).getRowtimeAttribute();
    if (!(schema.getColumn(rowTime).orElseThrow() instanceof Column.ComputedColumn computed)) {
      return RowTimeSources.of(List.of(rowTime));
    }
    ExpressionReader.Reading reading = ExpressionReader.read(sql(computed.getExpression()));
    List<String> strings =
        stringPaths("", schema.toPhysicalRowDataType().getLogicalType()).toList();
    return EpochTexts.of(reading.logic(), reading.firstChoice(), strings);
  }

  private static Stream<String> stringPaths(String path, LogicalType type) {
    if (type instanceof RowType row) {
      String prefix = path.isEmpty() ? "" : path + ".";
      return row.getFields().stream()
          .flatMap(field -> stringPaths(prefix + field.getName(), field.getType()));
    }
    return type.is(LogicalTypeFamily.CHARACTER_STRING) ? Stream.of(path) : Stream.empty();
  }

  /**
   * The tree of an expression from SQL is hidden in the planner, so both kinds are read as text.
   * Flink's own text for a Table API call fails on a function that has no name.
   */
  private static String sql(ResolvedExpression expression) {
    if (expression instanceof FieldReferenceExpression field) {
      return EncodingUtils.escapeIdentifier(field.getName());
    }
    if (expression instanceof ValueLiteralExpression
        || expression instanceof TypeLiteralExpression) {
      return expression.asSummaryString();
    }
    if (!(expression instanceof CallExpression call)) {
      return expression.asSerializableString();
    }
    List<ResolvedExpression> arguments = call.getResolvedChildren();
    String name =
        call.getFunctionName().replaceAll("\\W|(?<=[a-z])(?=[A-Z])", "_").toUpperCase(Locale.ROOT);
    if (name.equals("GET") && arguments.get(1) instanceof ValueLiteralExpression key) {
      return sql(arguments.get(0))
          + "."
          + EncodingUtils.escapeIdentifier(key.getValueAs(String.class).orElse(""));
    }
    return arguments.stream()
        .map(RowTimeExpression::sql)
        .collect(joining(name.endsWith("CAST") ? " AS " : ", ", name + "(", ")"));
  }
}
