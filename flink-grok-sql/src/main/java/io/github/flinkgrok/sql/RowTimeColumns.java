package io.github.flinkgrok.sql;

import java.util.List;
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

/** Finds the columns that a table's watermark is on, or is computed from. */
final class RowTimeColumns {
  private static final String NAME = "`((?:[^`]++|``)*+)`";
  private static final Pattern ONE_NAME = Pattern.compile(NAME);
  private static final Pattern LITERAL_OR_PATH =
      Pattern.compile("'[^']*+'|%s(?:\\.%s)*+".formatted(NAME, NAME));

  private RowTimeColumns() {}

  /** Their names; a field of a ROW by its dotted path. Names of functions may be among them. */
  static List<String> of(ResolvedSchema schema) {
    return schema.getWatermarkSpecs().stream()
        .flatMap(watermark -> schema.getColumn(watermark.getRowtimeAttribute()).stream())
        .flatMap(
            column ->
                column instanceof Column.ComputedColumn computed
                    ? readBy(computed.getExpression())
                    : Stream.of(column.getName()))
        .toList();
  }

  private static Stream<String> readBy(ResolvedExpression expression) {
    if (expression instanceof FieldReferenceExpression field) {
      return Stream.of(field.getName());
    }
    if (expression instanceof CallExpression
        || expression instanceof ValueLiteralExpression
        || expression instanceof TypeLiteralExpression) {
      return expression.getResolvedChildren().stream().flatMap(RowTimeColumns::readBy);
    }
    // The tree of an expression from SQL is hidden in the planner. Its text quotes every name.
    return LITERAL_OR_PATH
        .matcher(expression.asSerializableString())
        .results()
        .map(MatchResult::group)
        .filter(found -> found.startsWith("`"))
        .map(RowTimeColumns::unquote);
  }

  private static String unquote(String path) {
    return ONE_NAME
        .matcher(path)
        .results()
        .map(name -> name.group(1).replace("``", "`"))
        .collect(Collectors.joining("."));
  }
}
