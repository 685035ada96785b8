package io.github.flinkgrok.grok;

import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import io.github.flinkgrok.regex.syntax.JavaParser;
import io.github.flinkgrok.regex.syntax.OnigurumaParser;
import io.github.flinkgrok.regex.syntax.Tree;
import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.apache.flink.annotation.Internal;

/**
 * A grok expression, regex or dissect expression that is known to be right, with the definitions
 * that it needs, so that it can be sent to a cluster.
 */
@Internal
public record ExpressionSpec(
    Dialect dialect, String source, Map<String, Definition> definitions, Extent extent)
    implements Serializable {

  /** Subtasks share a generated class, and so the JIT's work, for as long as one of them lives. */
  private static final WeakHashMap<ExpressionSpec, WeakReference<Expression>> IN_USE =
      new WeakHashMap<>();

  /**
   * Checks an expression.
   *
   * @throws io.github.flinkgrok.event.SpecException if it is wrong, unsupported or too large
   */
  public static ExpressionSpec of(
      Dialect dialect, String source, PatternLibrary library, Extent extent) {
    TokenReader tokens = new TokenReader(library.definitions());
    Tree tree = parse(dialect, source, tokens);
    ExpressionSpec spec = new ExpressionSpec(dialect, source, tokens.used(), extent);
    // This checks the captures, and saves planning from parsing the expression again.
    var unused = spec.shared(() -> tree);
    return spec;
  }

  public Tree tree() {
    return compile().tree();
  }

  private static Tree parse(Dialect dialect, String source, TokenReader tokens) {
    return switch (dialect) {
      case GROK -> OnigurumaParser.parse(source, tokens);
      case REGEX -> JavaParser.parse(source, false);
      case DISSECT -> new Dissect(source).tree();
    };
  }

  public Expression compile() {
    return shared(() -> parse(dialect, source, new TokenReader(definitions)));
  }

  private Expression shared(Supplier<Tree> tree) {
    synchronized (IN_USE) {
      WeakReference<Expression> known = IN_USE.get(this);
      Expression expression = known == null ? null : known.get();
      if (expression == null) {
        expression = new Expression(this, tree.get());
        // Replace the weak key too, with the spec that the new expression references.
        IN_USE.remove(this);
        IN_USE.put(this, new WeakReference<>(expression));
      }
      return expression;
    }
  }
}
