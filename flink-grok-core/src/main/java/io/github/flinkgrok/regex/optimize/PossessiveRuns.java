package io.github.flinkgrok.regex.optimize;

import io.github.flinkgrok.regex.program.Program;
import io.github.flinkgrok.regex.program.State;
import io.github.flinkgrok.regex.program.State.Greed;
import io.github.flinkgrok.regex.syntax.Node;
import org.apache.flink.annotation.Internal;

/**
 * {@code \d*:} becomes {@code \d*+:}. Wherever a run could stop early a member of its set follows,
 * so if the next state cannot start with one, only the longest run is worth trying. That is wrong
 * for {@code \d*\b}, where the next state can succeed before a digit.
 */
@Internal
public final class PossessiveRuns {
  private PossessiveRuns() {}

  /** The states keep their indexes, and the outlook still holds. */
  public static Program apply(Program program, Outlook outlook) {
    return new Program(
        program.states().stream()
            .map(
                state ->
                    state instanceof State.Run run && onlyLongestCounts(run, program, outlook)
                        ? new State.Run(run.set(), run.max(), Greed.POSSESSIVE, run.next())
                        : state)
            .toList(),
        program.start());
  }

  private static boolean onlyLongestCounts(State.Run run, Program program, Outlook outlook) {
    if (outlook.isCertain(run.next())) {
      return run.greed() == Greed.GREEDY;
    }
    // First bytes cannot tell the letters of \w(?!\w) from other characters beyond ASCII.
    boolean excludedByPeek =
        program.state(run.next()) instanceof State.Test test
            && test.condition() instanceof Node.Peek peek
            && peek.negated()
            && !peek.behind()
            && peek.set().containsAll(run.set());
    return excludedByPeek || !run.set().firstBytes().overlaps(outlook.firstBytes(run.next()));
  }
}
