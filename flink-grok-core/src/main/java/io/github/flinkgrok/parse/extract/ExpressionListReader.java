package io.github.flinkgrok.parse.extract;

import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.parse.plan.StepFields;
import io.github.flinkgrok.regex.Outcome;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tries a step's expressions on a text, in order. */
final class ExpressionListReader implements TextReader {
  private final ExpressionRunner[] expressions;
  private final Candidates candidates;
  private final SoleMatch match;
  private final boolean matchAll;
  private final Fault noMatch;
  private int matched;

  ExpressionListReader(StepFields step, List<String> byPosition, Workspace workspace) {
    RunTimeNames names = new RunTimeNames(workspace, step.spec());
    expressions =
        step.expressions().stream()
            .map(each -> new ExpressionRunner(each, step.spec(), byPosition, names, workspace))
            .toArray(ExpressionRunner[]::new);
    candidates = new Candidates(step.expressions());
    match = workspace.match();
    matchAll = step.spec().expressions().matchAll();
    noMatch =
        new Fault(
            Reason.NO_MATCH,
            expressions.length == 1
                ? "the expression does not match"
                : "none of the " + expressions.length + " expressions matches");
  }

  @Override
  public @Nullable Fault read(byte[] bytes, int start, int end) {
    matched = 0;
    for (int i = 0; matched == 0 || matchAll; i++) {
      i = candidates.next(i, bytes, start, end);
      if (i == expressions.length) {
        break;
      }
      Outcome outcome = expressions[i].run(bytes, start, end);
      if (outcome == Outcome.LIMIT) {
        matched = 0;
        return new Fault(
            Reason.MATCH_LIMIT,
            "expression " + (i + 1) + " needs too much work or memory on this event");
      }
      if (outcome == Outcome.MATCH && matched == 0) {
        matched = i + 1;
        match.set(i, expressions[i].matcher, bytes);
      }
    }
    return matched == 0 ? noMatch : null;
  }

  @Override
  public int matched() {
    return matched;
  }

  @Override
  public long handOvers() {
    return Arrays.stream(expressions).mapToLong(ExpressionRunner::handOvers).sum();
  }
}
