package io.github.flinkgrok.sql;

import io.github.flinkgrok.parse.plan.Binding;
import io.github.flinkgrok.sql.EpochTexts.Operand;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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

/**
 * The columns that a table's watermark is on, or is computed from.
 *
 * @param names a field of a ROW by its dotted path. Names of functions may be among them
 * @param epochTexts what the string columns among them hold on a reject
 */
record RowTimeColumns(List<String> names, EpochTexts epochTexts) {
  private static final String NAME = "`((?:[^`]++|``)*+)`";
  private static final Pattern ONE_NAME = Pattern.compile(NAME);
  private static final Pattern LITERAL_OR_PATH =
      Pattern.compile("'(?:[^']++|'')*+'|%s(?:\\.%s)*+".formatted(NAME, NAME));

  static RowTimeColumns of(ResolvedSchema schema) {
    // Flink allows a table one watermark at most.
    if (schema.getWatermarkSpecs().isEmpty()) {
      return new RowTimeColumns(List.of(), EpochTexts.NONE);
    }
    String rowTime = schema.getWatermarkSpecs().get(0).getRowtimeAttribute();
    if (!(schema.getColumn(rowTime).orElseThrow() instanceof Column.ComputedColumn computed)) {
      return new RowTimeColumns(List.of(rowTime), EpochTexts.NONE);
    }
    List<Operand> operands = operands(computed.getExpression()).toList();
    List<String> strings =
        stringPaths("", schema.toPhysicalRowDataType().getLogicalType()).toList();
    return new RowTimeColumns(
        operands.stream().filter(Operand::isColumn).map(Operand::text).toList(),
        EpochTexts.of(computed.getExpression().asSummaryString(), operands, strings));
  }

  Binding applyTo(Binding binding) {
    return binding.with(new Binding.RowTime(names, epochTexts.byColumn(), epochTexts.unfollowed()));
  }

  /** With the names that {@code rename} makes of a list of names, from which it may drop some. */
  RowTimeColumns renamed(UnaryOperator<List<String>> rename) {
    return new RowTimeColumns(rename.apply(names), epochTexts.renamed(rename));
  }

  private static Stream<String> stringPaths(String path, LogicalType type) {
    if (type instanceof RowType row) {
      String prefix = path.isEmpty() ? "" : path + ".";
      return row.getFields().stream()
          .flatMap(field -> stringPaths(prefix + field.getName(), field.getType()));
    }
    return type.is(LogicalTypeFamily.CHARACTER_STRING) ? Stream.of(path) : Stream.empty();
  }

  /** The names and string literals of an expression, in order. */
  private static Stream<Operand> operands(ResolvedExpression expression) {
    if (expression instanceof FieldReferenceExpression field) {
      return Stream.of(new Operand(field.getName(), true));
    }
    if (expression instanceof ValueLiteralExpression literal) {
      return literal.getValueAs(String.class).stream().map(text -> new Operand(text, false));
    }
    if (expression instanceof CallExpression || expression instanceof TypeLiteralExpression) {
      return expression.getResolvedChildren().stream().flatMap(RowTimeColumns::operands);
    }
    // The tree of an expression from SQL is hidden in the planner. Its text quotes every name.
    return LITERAL_OR_PATH
        .matcher(expression.asSerializableString())
        .results()
        .map(MatchResult::group)
        .map(
            found ->
                found.startsWith("`")
                    ? new Operand(unquote(found), true)
                    : new Operand(
                        found.substring(1, found.length() - 1).replace("''", "'"), false));
  }

  private static String unquote(String path) {
    return ONE_NAME
        .matcher(path)
        .results()
        .map(name -> name.group(1).replace("``", "`"))
        .collect(Collectors.joining("."));
  }
}
