package io.github.flinkgrok.regex.optimize;

import io.github.flinkgrok.regex.program.Program;
import io.github.flinkgrok.regex.program.State;
import io.github.flinkgrok.regex.syntax.Node;
import io.github.flinkgrok.regex.text.ByteSet;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import org.apache.flink.annotation.Internal;

/** What is known of each state before it runs: the bytes it can succeed on, and if it must. */
@Internal
public final class Outlook {
  private final ByteSet[] firstBytes;
  private final BitSet certain = new BitSet();

  private Outlook(Program program) {
    firstBytes = new ByteSet[program.size()];
    Arrays.fill(firstBytes, ByteSet.BOUNDARY);
  }

  /** Claims nothing, so that an engine tries every way. */
  public static Outlook unknown(Program program) {
    return new Outlook(program);
  }

  public static Outlook of(Program program) {
    Outlook outlook = new Outlook(program);
    // The ways that consume nothing form no cycle, so a state can wait for those it depends on.
    BitSet seen = new BitSet();
    Deque<Integer> pending = new ArrayDeque<>();
    for (int root = 0; root < program.size(); root++) {
      pending.push(root);
      while (!pending.isEmpty()) {
        int index = pending.pop();
        if (index < 0) {
          outlook.derive(~index, program.state(~index));
        } else if (!seen.get(index)) {
          seen.set(index);
          pending.push(~index);
          Arrays.stream(dependencies(program.state(index))).forEach(pending::push);
        }
      }
    }
    return outlook;
  }

  private static int[] dependencies(State state) {
    if (state instanceof State.Step || state instanceof State.Recall) {
      return new int[0];
    }
    return state instanceof State.Atomic atomic ? new int[] {atomic.body()} : state.successors();
  }

  /** The state fails unless one of these stands at the position. */
  public ByteSet firstBytes(int state) {
    return firstBytes[state];
  }

  /** Whether the state succeeds at every position. */
  public boolean isCertain(int state) {
    return certain.get(state);
  }

  /** Whether, once the first byte admits the preferred way, the other way is never needed. */
  public boolean isDecidedByFirstByte(State.Split split) {
    return isCertain(split.preferred())
        || !firstBytes[split.preferred()].overlaps(firstBytes[split.other()]);
  }

  /** Whether the test can only fail where what follows it fails too, as in {@code (?!\d):}. */
  public boolean isImplied(State.Test test) {
    return test.condition() instanceof Node.Peek peek
        && !peek.behind()
        && peek.negated()
        && !peek.set().firstBytes().overlaps(firstBytes[test.next()]);
  }

  private void derive(int index, State state) {
    ByteSet first = ByteSet.BOUNDARY;
    boolean succeeds = state instanceof State.Accept;
    if (state instanceof State.Step step && !step.backward()) {
      first = step.set().firstBytes();
    } else if (state instanceof State.Run run) {
      first = run.set().firstBytes().union(firstBytes[run.next()]);
      succeeds = isCertain(run.next());
    } else if (state instanceof State.Split split) {
      first = firstBytes[split.preferred()].union(firstBytes[split.other()]);
      succeeds = isCertain(split.preferred()) || isCertain(split.other());
    } else if (state instanceof State.Save save) {
      first = firstBytes[save.next()];
      succeeds = isCertain(save.next());
    } else if (state instanceof State.Test test) {
      first = firstBytes[test.next()];
      if (test.condition() instanceof Node.Peek peek && !peek.behind()) {
        first =
            peek.negated()
                ? first.minus(peek.set().certainBytes())
                : first.intersect(peek.set().firstBytes());
      }
    } else if (state instanceof State.Atomic atomic) {
      first = firstBytes[atomic.body()];
    } else if (state instanceof State.Look look) {
      first = firstBytes[look.next()];
      first = look.negated() ? first : first.intersect(firstBytes[look.body()]);
    }
    firstBytes[index] = first;
    certain.set(index, succeeds);
  }
}
