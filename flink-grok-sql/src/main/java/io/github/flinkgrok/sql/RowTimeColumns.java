package io.github.flinkgrok.sql;

import io.github.flinkgrok.parse.Binding;
import io.github.flinkgrok.sql.EpochTexts.Operand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.catalog.WatermarkSpec;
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
record RowTimeColumns(List<String> names, Map<String, String> epochTexts) {
  private static final String NAME = "`((?:[^`]++|``)*+)`";
  private static final Pattern ONE_NAME = Pattern.compile(NAME);
  private static final Pattern LITERAL_OR_PATH =
      Pattern.compile("'(?:[^']++|'')*+'|%s(?:\\.%s)*+".formatted(NAME, NAME));

  static RowTimeColumns of(ResolvedSchema schema) {
    List<String> names = new ArrayList<>();
    Map<String, String> texts = new HashMap<>();
    List<String> strings =
        stringPaths("", schema.toPhysicalRowDataType().getLogicalType()).toList();
    for (WatermarkSpec watermark : schema.getWatermarkSpecs()) {
      Column column = schema.getColumn(watermark.getRowtimeAttribute()).orElseThrow();
      if (column instanceof Column.ComputedColumn computed) {
        List<Operand> operands = operands(computed.getExpression()).toList();
        operands.stream().filter(Operand::isColumn).map(Operand::text).forEach(names::add);
        texts.putAll(
            EpochTexts.of(
                computed.getExpression().asSummaryString(),
                operands.stream()
                    .filter(each -> !each.isColumn() || strings.contains(each.text()))
                    .toList()));
        // A number that is read as digits, as in CAST(n AS STRING), is no time when it is 0.
        String sql = computed.getExpression().asSummaryString();
        names.stream()
            .filter(
                name ->
                    !strings.contains(name)
                        && sql.matches(
                            "(?s).*" + Pattern.quote(name) + "` AS (STRING|VARCHAR|CHAR).*")
                        && operands.stream().anyMatch(EpochTexts::isFormat))
            .forEach(name -> texts.put(name, ""));
      } else {
        names.add(column.getName());
      }
    }
    return new RowTimeColumns(names, texts);
  }

  Binding applyTo(Binding binding) {
    return binding.withRowTimeFrom(names, epochTexts);
  }

  /** With the names that {@code rename} makes of a list of names, from which it may drop some. */
  RowTimeColumns renamed(UnaryOperator<List<String>> rename) {
    Map<String, String> texts = new HashMap<>();
    epochTexts.forEach(
        (column, text) -> rename.apply(List.of(column)).forEach(name -> texts.put(name, text)));
    return new RowTimeColumns(rename.apply(names), texts);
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
