package io.github.flinkgrok.grok;

import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Matcher;
import io.github.flinkgrok.regex.Regex;
import io.github.flinkgrok.regex.syntax.Tree;
import java.util.List;
import java.util.Map;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** An expression's fields and its regex, for any number of threads. */
@Internal
public final class Expression {
  private final ExpressionSpec spec;
  private final Tree tree;
  private final List<Capture> captures;
  private @Nullable Regex regex;

  Expression(ExpressionSpec spec, Tree tree) {
    this.spec = spec;
    this.tree = tree;
    this.captures = Captures.of(tree);
  }

  Tree tree() {
    return tree;
  }

  /** In order of appearance. */
  public List<Capture> captures() {
    return captures;
  }

  /** For each field that dissect appends to, its groups in the order in which they are joined. */
  public Map<String, List<Integer>> appended() {
    return spec.dialect() == Dialect.DISSECT ? new Dissect(spec.source()).appended() : Map.of();
  }

  /** In a regex, all its groups; in grok, the named ones. */
  public int groupCount() {
    return tree.groups().size();
  }

  /** A matcher for one thread. */
  public Matcher matcher() {
    return regex().matcher();
  }

  /** The first call generates the code, which planning does not need. */
  public synchronized Regex regex() {
    if (regex == null) {
      regex = Regex.compile(tree, spec.extent());
    }
    return regex;
  }
}
