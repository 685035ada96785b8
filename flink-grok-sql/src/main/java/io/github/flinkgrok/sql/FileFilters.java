package io.github.flinkgrok.sql;

import static org.apache.flink.table.types.logical.utils.LogicalTypeChecks.getLength;
import static org.apache.flink.table.types.logical.utils.LogicalTypeChecks.getPrecision;
import static org.apache.flink.table.types.logical.utils.LogicalTypeChecks.getScale;

import io.github.flinkgrok.files.pruning.FileFilter;
import io.github.flinkgrok.files.pruning.FileFilter.Operator;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.table.expressions.CallExpression;
import org.apache.flink.table.expressions.FieldReferenceExpression;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.expressions.ValueLiteralExpression;
import org.apache.flink.table.functions.BuiltInFunctionDefinitions;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/**
 * Translates the planner's conditions into {@link FileFilter}s. A part whose result is not certain
 * to be Flink's becomes {@link FileFilter#ANYTHING}.
 */
final class FileFilters {
  private static final Map<FunctionDefinition, Operator> OPERATORS =
      Map.of(
          BuiltInFunctionDefinitions.EQUALS, Operator.EQUAL,
          BuiltInFunctionDefinitions.NOT_EQUALS, Operator.NOT_EQUAL,
          BuiltInFunctionDefinitions.LESS_THAN, Operator.LESS,
          BuiltInFunctionDefinitions.LESS_THAN_OR_EQUAL, Operator.AT_MOST,
          BuiltInFunctionDefinitions.GREATER_THAN, Operator.GREATER,
          BuiltInFunctionDefinitions.GREATER_THAN_OR_EQUAL, Operator.AT_LEAST);

  private FileFilters() {}

  static FileFilter of(ResolvedExpression condition) {
    return translate(condition, false).orElse(FileFilter.ANYTHING);
  }

  private static Optional<FileFilter> translate(ResolvedExpression condition, boolean negated) {
    if (!(condition instanceof CallExpression call)) {
      return column(condition)
          .map(name -> new FileFilter.Comparison(name, Operator.EQUAL, !negated));
    }
    FunctionDefinition function = call.getFunctionDefinition();
    List<ResolvedExpression> operands = call.getResolvedChildren();
    Operator operator = OPERATORS.get(function);
    if (operator != null) {
      Operator asked = negated ? operator.negated() : operator;
      return comparison(operands.get(0), asked, operands.get(1))
          .or(() -> comparison(operands.get(1), asked.mirrored(), operands.get(0)));
    } else if (function == BuiltInFunctionDefinitions.NOT) {
      return translate(operands.get(0), !negated);
    } else if (function == BuiltInFunctionDefinitions.AND
        || function == BuiltInFunctionDefinitions.OR) {
      List<FileFilter> parts =
          chain(call).stream()
              .map(each -> translate(each, negated).orElse(FileFilter.ANYTHING))
              .toList();
      boolean all = (function == BuiltInFunctionDefinitions.AND) != negated;
      return Optional.of(all ? new FileFilter.And(parts) : new FileFilter.Or(parts));
    } else if (function == BuiltInFunctionDefinitions.IS_NULL
        || function == BuiltInFunctionDefinitions.IS_NOT_NULL) {
      boolean notNull = (function == BuiltInFunctionDefinitions.IS_NOT_NULL) != negated;
      return column(operands.get(0)).map(name -> new FileFilter.IsNull(name, notNull));
    } else if (function == BuiltInFunctionDefinitions.LIKE && operands.size() == 2) {
      return like(operands.get(0), operands.get(1), negated);
    }
    return Optional.empty();
  }

  /** The operands of nested calls of one function. An IN list comes as deep as it is long. */
  private static List<ResolvedExpression> chain(CallExpression outer) {
    List<ResolvedExpression> operands = new ArrayList<>();
    Deque<ResolvedExpression> open = new ArrayDeque<>(outer.getResolvedChildren());
    while (!open.isEmpty()) {
      ResolvedExpression next = open.remove();
      if (next instanceof CallExpression call
          && call.getFunctionDefinition() == outer.getFunctionDefinition()) {
        open.addAll(call.getResolvedChildren());
      } else {
        operands.add(next);
      }
    }
    return operands;
  }

  private static Optional<FileFilter> comparison(
      ResolvedExpression left, Operator operator, ResolvedExpression right) {
    Optional<? extends Comparable<?>> value =
        type(left).is(LogicalTypeRoot.DATE) ? date(right) : literal(right);
    return column(left)
        .flatMap(name -> value.map(each -> new FileFilter.Comparison(name, operator, each)));
  }

  /** The planner leaves the text in {@code day = '2025-03-05'} uncast. */
  private static Optional<LocalDate> date(ResolvedExpression expression) {
    try {
      return literal(expression).map(value -> LocalDate.parse(value.toString()));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  /** Flink's versions differ on a backslash, and on the empty pattern. */
  private static Optional<FileFilter> like(
      ResolvedExpression text, ResolvedExpression pattern, boolean negated) {
    return literal(pattern)
        .map(Object::toString)
        .filter(
            each ->
                !each.isEmpty() && !each.contains("\\") && type(text).is(LogicalTypeRoot.VARCHAR))
        .flatMap(each -> column(text).map(name -> new FileFilter.Like(name, each, negated)));
  }

  private static Optional<String> column(ResolvedExpression expression) {
    return withoutWidening(expression) instanceof FieldReferenceExpression column
        ? Optional.of(column.getName())
        : Optional.empty();
  }

  private static Optional<? extends Comparable<?>> literal(ResolvedExpression expression) {
    if (!(withoutWidening(expression) instanceof ValueLiteralExpression literal)) {
      return Optional.empty();
    }
    return switch (type(literal).getTypeRoot()) {
      // Flink orders texts now by UTF-8 and now by UTF-16, which agree only below the surrogates.
      case CHAR, VARCHAR ->
          literal
              .getValueAs(String.class)
              .filter(text -> text.chars().allMatch(c -> c < Character.MIN_SURROGATE));
      case BOOLEAN -> literal.getValueAs(Boolean.class);
      case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL ->
          literal.getValueAs(Number.class).map(number -> new BigDecimal(number.toString()));
      case DATE -> literal.getValueAs(LocalDate.class);
      case TIMESTAMP_WITHOUT_TIME_ZONE -> literal.getValueAs(LocalDateTime.class);
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> literal.getValueAs(Instant.class);
      default -> Optional.empty();
    };
  }

  /** Drops the casts that change no value, such as those that give two operands one type. */
  private static ResolvedExpression withoutWidening(ResolvedExpression expression) {
    if (expression instanceof CallExpression call
        && call.getFunctionDefinition() == BuiltInFunctionDefinitions.CAST) {
      ResolvedExpression operand = call.getResolvedChildren().get(0);
      return widens(type(operand), type(call)) ? withoutWidening(operand) : call;
    }
    return expression;
  }

  private static boolean widens(LogicalType from, LogicalType to) {
    if (from.is(LogicalTypeFamily.CHARACTER_STRING)) {
      return to.is(LogicalTypeRoot.VARCHAR) && getLength(to) >= getLength(from);
    } else if (from.is(LogicalTypeFamily.EXACT_NUMERIC) && to.is(LogicalTypeFamily.EXACT_NUMERIC)) {
      // An INT has ten digits, but does not hold every DECIMAL(10).
      return (to.is(LogicalTypeRoot.DECIMAL) || !from.is(LogicalTypeRoot.DECIMAL))
          && getScale(to) >= getScale(from)
          && getPrecision(to) - getScale(to) >= getPrecision(from) - getScale(from);
    } else if (from.is(LogicalTypeFamily.TIMESTAMP)) {
      return to.is(from.getTypeRoot()) && getPrecision(to) >= getPrecision(from);
    }
    return from.copy(true).equals(to.copy(true));
  }

  private static LogicalType type(ResolvedExpression expression) {
    return expression.getOutputDataType().getLogicalType();
  }
}
