package io.github.flinkgrok.regex;

import io.github.flinkgrok.regex.compile.EngineClass;
import io.github.flinkgrok.regex.interpret.InterpretedProgram;
import io.github.flinkgrok.regex.optimize.Outlook;
import io.github.flinkgrok.regex.optimize.PossessiveRuns;
import io.github.flinkgrok.regex.optimize.RequiredLiterals;
import io.github.flinkgrok.regex.optimize.Simplifier;
import io.github.flinkgrok.regex.optimize.Starts;
import io.github.flinkgrok.regex.program.Lowering;
import io.github.flinkgrok.regex.program.Program;
import io.github.flinkgrok.regex.syntax.JavaParser;
import io.github.flinkgrok.regex.syntax.Node;
import io.github.flinkgrok.regex.syntax.Tree;
import java.util.Optional;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * A compiled regex, for any number of threads. Each thread searches with its own {@link Matcher}.
 */
@Internal
public final class Regex {
  final Starts starts;
  final RequiredLiterals literals;
  final int minLength;
  final Optional<EngineClass> engineClass;

  private final Node root;
  private final int groupCount;
  private final boolean optimized;
  private @Nullable InterpretedProgram script;

  /** Tests turn the optimiser or the compiler off, to compare the results. */
  Regex(Tree tree, Extent extent, boolean optimized, boolean compiled) {
    Node anchored = extent.anchor(tree.root(), Node.Peek.TEXT_START, Node.Peek.TEXT_END);
    this.root = optimized ? Simplifier.simplify(anchored) : anchored;
    this.groupCount = tree.groups().size();
    this.optimized = optimized;
    Program program = Lowering.withRuns(root);
    Outlook outlook = outlook(program);
    if (optimized) {
      program = PossessiveRuns.apply(program, outlook);
    }
    this.starts =
        optimized ? Starts.of(root, outlook.firstBytes(program.start())) : Starts.EVERYWHERE;
    this.literals = optimized ? RequiredLiterals.of(root) : RequiredLiterals.NONE;
    this.minLength = optimized ? root.minLength() : 0;
    this.engineClass = compiled ? EngineClass.compile(program, outlook) : Optional.empty();
  }

  public static Regex compile(Tree tree, Extent extent) {
    return new Regex(tree, extent, true, true);
  }

  /**
   * Compiles a regex in Java's dialect.
   *
   * @param multiline whether {@code ^} and {@code $} match at every line
   * @throws io.github.flinkgrok.event.SpecException if it is wrong, unsupported or too large
   */
  public static Regex compile(String regex, boolean multiline) {
    return compile(JavaParser.parse(regex, multiline), Extent.ANYWHERE);
  }

  public int groupCount() {
    return groupCount;
  }

  public Matcher matcher() {
    return new Matcher(this);
  }

  /** Built on first use, as most regexes never need the interpreter. */
  synchronized InterpretedProgram script() {
    if (script == null) {
      Program program = Lowering.withoutRuns(root, (located, state) -> {});
      script = new InterpretedProgram(program, outlook(program));
    }
    return script;
  }

  private Outlook outlook(Program program) {
    return optimized ? Outlook.of(program) : Outlook.unknown(program);
  }
}
