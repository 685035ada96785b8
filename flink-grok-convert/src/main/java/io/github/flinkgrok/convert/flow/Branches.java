package io.github.flinkgrok.convert.flow;

import io.github.flinkgrok.convert.flow.Flow.Branch;
import io.github.flinkgrok.convert.flow.Term.Field;
import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.List;

/**
 * Translates branches of which an event takes the first whose condition it satisfies. A short chain
 * repeats the conditions before each branch. In a long one, the steps note the branch that was
 * taken in a field, so that the script grows no faster than the chain.
 *
 * @param outer the events that reach the chain
 */
record Branches(Flow flow, TableSteps steps, Guard outer, List<Branch> branches) {
  private static final int MOST_REPEATED_CONDITIONS = 3;

  void translate() {
    List<Guard> guards = new ArrayList<>();
    Guard noneBefore = Guard.ALWAYS;
    boolean isLong = false;
    for (Branch branch : branches) {
      Guard own = Guard.and(noneBefore, branch.condition());
      guards.add(own);
      int repeated = own.conjuncts().size() - branch.condition().conjuncts().size();
      isLong |= repeated > MOST_REPEATED_CONDITIONS && !branch.condition().equals(Guard.ALWAYS);
      noneBefore = Guard.and(noneBefore, Guard.not(branch.condition()));
    }
    boolean undecidable = branches.stream().anyMatch(branch -> branch.condition().isUndecidable());
    if (!isLong || undecidable || !translateByField()) {
      for (int i = 0; i < branches.size(); i++) {
        flow.when(guards.get(i), branches.get(i).body());
      }
    }
  }

  /** Returns false if only SQL can evaluate the conditions. */
  private boolean translateByField() {
    TableStep chain = new TableStep(branches.get(0).line());
    chain.guard = outer;
    Field taken = steps.ownField("branch", chain);
    List<String> whens = new ArrayList<>();
    try {
      // Only an event that took no branch so far tests a condition, so no branch has changed it.
      for (Branch branch : branches) {
        Guard open = whens.isEmpty() ? Guard.ALWAYS : Guard.not(Guard.isFilled(taken));
        whens.add(steps.when(Guard.and(outer, open, branch.condition()), branch.line()));
      }
    } catch (SpecException onlySqlCanTell) {
      return false;
    }
    for (int i = 0; i < branches.size(); i++) {
      Branch branch = branches.get(i);
      String number = String.valueOf(i + 1);
      String when = whens.get(i);
      if (!branch.condition().equals(Guard.NEVER)) {
        Guard isTaken =
            flow.condition(
                branch.line(),
                "the condition",
                () -> {
                  steps.mark(taken, number, when, branch.line());
                  return Guard.same(taken, Term.text(number));
                });
        flow.when(isTaken, branch.body());
      }
    }
    return true;
  }
}
