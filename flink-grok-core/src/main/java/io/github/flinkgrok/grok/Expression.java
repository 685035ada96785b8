package io.github.flinkgrok.grok;

import io.github.flinkgrok.regex.Matcher;
import io.github.flinkgrok.regex.Regex;
import io.github.flinkgrok.regex.syntax.Tree;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression's fields and its regex, for any number of threads. */
public final class Expression {
  private final ExpressionSpec spec;
  private final List<Capture> captures;
  private final int groupCount;
  private @Nullable Regex regex;

  Expression(ExpressionSpec spec) {
    Tree tree = spec.tree();
    this.spec = spec;
    this.captures = Captures.of(tree);
    this.groupCount = tree.groups().size();
  }

  /** In order of appearance. */
  public List<Capture> captures() {
    return captures;
  }

  /** In a regex, all its groups; in grok, the named ones. */
  public int groupCount() {
    return groupCount;
  }

  /** A matcher for one thread. */
  public Matcher matcher() {
    return regex().matcher();
  }

  /** The first call generates the code, which planning does not need. */
  public synchronized Regex regex() {
    if (regex == null) {
      regex = Regex.compile(spec.tree(), spec.extent());
    }
    return regex;
  }
}
