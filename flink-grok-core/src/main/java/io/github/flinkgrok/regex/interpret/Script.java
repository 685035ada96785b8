package io.github.flinkgrok.regex.interpret;

import io.github.flinkgrok.regex.optimize.Outlook;
import io.github.flinkgrok.regex.program.Program;
import io.github.flinkgrok.regex.program.State;
import java.util.Arrays;

/** A program without runs, made ready for any number of interpreters. */
public final class Script {
  static final int NOT_REMEMBERED = -1;

  final State[] states;
  final int start;
  final Outlook outlook;

  /** Each state's row in the memo. Only where ways join can a state be reached twice. */
  final int[] memoRow;

  final int memoRows;

  public Script(Program program, Outlook outlook) {
    this.states = program.states().toArray(State[]::new);
    this.start = program.start();
    this.outlook = outlook;
    this.memoRow = new int[states.length];
    Arrays.fill(memoRow, NOT_REMEMBERED);
    int rows = 0;
    // With a back-reference, a state that failed at a position may succeed there with other groups.
    if (Arrays.stream(states).noneMatch(State.Recall.class::isInstance)) {
      int[] predecessors = program.predecessorCounts();
      for (int state = 0; state < states.length; state++) {
        if (state != Program.ACCEPT && predecessors[state] > 1) {
          memoRow[state] = rows++;
        }
      }
    }
    this.memoRows = rows;
  }
}
