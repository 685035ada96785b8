package io.github.flinkgrok.parse.plan;

import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;

/**
 * How a SQL expression is NULL when its columns are.
 *
 * @param column a dotted path, for {@link Kind#COLUMN}; otherwise empty
 */
@Internal
public record NullLogic(Kind kind, String column, List<NullLogic> operands)
    implements Serializable {

  public enum Kind {
    COLUMN,
    /** NULL if any operand is, as most functions are. A constant has no operands. */
    STRICT,
    /** NULL only if all operands are. */
    COALESCE,
    /** Nothing is known, as of a CASE. */
    OPAQUE
  }

  public static NullLogic of(String column) {
    return new NullLogic(Kind.COLUMN, column, List.of());
  }

  public static NullLogic of(Kind kind, List<NullLogic> operands) {
    return new NullLogic(kind, "", List.copyOf(operands));
  }

  /** Whether the expression is not NULL. An opaque part is taken to have a value. */
  public boolean hasValue(Predicate<String> columnIsSet) {
    return switch (kind) {
      case COLUMN -> columnIsSet.test(column);
      case STRICT -> !anyOperandIs(false, columnIsSet);
      case COALESCE -> anyOperandIs(true, columnIsSet);
      case OPAQUE -> true;
    };
  }

  private boolean anyOperandIs(boolean set, Predicate<String> columnIsSet) {
    for (int i = 0; i < operands.size(); i++) {
      if (operands.get(i).hasValue(columnIsSet) == set) {
        return true;
      }
    }
    return false;
  }

  public boolean hasAlternatives() {
    return parts().anyMatch(part -> part.kind == Kind.COALESCE);
  }

  public Stream<String> columns() {
    return parts().filter(part -> part.kind == Kind.COLUMN).map(NullLogic::column);
  }

  Stream<String> opaqueColumns() {
    return parts().filter(part -> part.kind == Kind.OPAQUE).flatMap(NullLogic::columns);
  }

  NullLogic renamed(UnaryOperator<String> rename) {
    return kind == Kind.COLUMN
        ? of(rename.apply(column))
        : of(kind, operands.stream().map(each -> each.renamed(rename)).toList());
  }

  private Stream<NullLogic> parts() {
    return Stream.concat(Stream.of(this), operands.stream().flatMap(NullLogic::parts));
  }
}
