package io.github.flinkgrok.regex.interpret;

import io.github.flinkgrok.regex.optimize.Outlook;
import io.github.flinkgrok.regex.program.Program;
import io.github.flinkgrok.regex.program.State;
import io.github.flinkgrok.regex.syntax.Node;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.flink.annotation.Internal;

/** A program without runs, made ready for any number of interpreters. */
@Internal
public final class InterpretedProgram {
  static final int NOT_REMEMBERED = -1;

  final State[] states;
  final int start;
  final Outlook outlook;

  /** Each state's row in the memo. Only where ways join can a state be reached twice. */
  final int[] memoRow;

  final int memoRows;

  /** Whether it has {@code \G}, so that what one search learns does not hold for the next. */
  final boolean testsSearchStart;

  public InterpretedProgram(Program program, Outlook outlook) {
    this.states = program.states().toArray(State[]::new);
    this.start = program.start();
    this.outlook = outlook;
    this.memoRow = new int[states.length];
    Arrays.fill(memoRow, NOT_REMEMBERED);
    int rows = 0;
    int[] predecessors = program.predecessorCounts();
    BitSet beforeRecall = beforeRecall(program);
    for (int state = 0; state < states.length; state++) {
      if (state != Program.ACCEPT && predecessors[state] > 1 && !beforeRecall.get(state)) {
        memoRow[state] = rows++;
      }
    }
    this.memoRows = rows;
    this.testsSearchStart =
        Arrays.stream(states)
            .anyMatch(
                state ->
                    state instanceof State.Test test
                        && test.condition() == Node.Anchor.SEARCH_START);
  }

  /** The states that lead to a back-reference. One that failed may succeed with other groups. */
  private static BitSet beforeRecall(Program program) {
    int[] order = program.reachableFrom(program.start());
    BitSet found = new BitSet();
    int known;
    do {
      known = found.cardinality();
      for (int i = order.length - 1; i >= 0; i--) {
        State state = program.state(order[i]);
        if (state instanceof State.Recall
            || Arrays.stream(state.successors()).anyMatch(found::get)) {
          found.set(order[i]);
        }
      }
    } while (found.cardinality() > known);
    return found;
  }
}
