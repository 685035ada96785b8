package io.github.flinkgrok.regex.compile;

import io.github.flinkgrok.regex.optimize.Outlook;
import io.github.flinkgrok.regex.program.Program;
import io.github.flinkgrok.regex.program.State;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Divides a program's states among methods. A way that may have to be taken back is a call, and the
 * JVM's stack remembers the choice. Every other way is a jump, unless it leads out of the method.
 */
final class MethodLayout {
  /** HotSpot never compiles a method above 8,000 bytes, and no state needs 250. */
  private static final int MAX_STATES_PER_METHOD = 32;

  private static final int NO_METHOD = -1;

  private final Program program;
  private final Outlook outlook;
  private final int[] order;
  private final int[] predecessors;
  private final BitSet entries = new BitSet();
  private final int[] methodOf;

  MethodLayout(Program program, Outlook outlook) {
    this.program = program;
    this.outlook = outlook;
    this.order = program.reachableFrom(program.start());
    this.predecessors = program.predecessorCounts();
    this.methodOf = new int[program.size()];
    entries.set(program.start());
    for (int index : order) {
      int called = called(program.state(index));
      if (called != NO_METHOD) {
        entries.set(called);
      }
    }
    boolean settled;
    do {
      settled = assign();
    } while (!settled);
  }

  private int called(State state) {
    if (state instanceof State.Split split && !outlook.isDecidedByFirstByte(split)) {
      return split.preferred();
    } else if (state instanceof State.Run run && run.greed() != State.Greed.POSSESSIVE) {
      return run.next();
    } else if (state instanceof State.Atomic atomic) {
      return atomic.body();
    }
    return state instanceof State.Look look ? look.body() : NO_METHOD;
  }

  /** A state that two methods lead to starts its own. False if a loop showed that too late. */
  private boolean assign() {
    Arrays.fill(methodOf, NO_METHOD);
    int[] sizes = new int[program.size()];
    BitSet placed = new BitSet();
    boolean settled = true;
    for (int index : order) {
      if (entries.get(index) || sizes[methodOf[index]] >= MAX_STATES_PER_METHOD) {
        entries.set(index);
        methodOf[index] = index;
      }
      placed.set(index);
      sizes[methodOf[index]]++;
      for (int successor : program.state(index).successors()) {
        if (methodOf[successor] == NO_METHOD) {
          methodOf[successor] = methodOf[index];
        } else if (methodOf[successor] != methodOf[index] && !entries.get(successor)) {
          entries.set(successor);
          settled &= !placed.get(successor);
        }
      }
    }
    return settled;
  }

  /** Each method's states, by its entry, which comes first. */
  Map<Integer, List<Integer>> methods() {
    Map<Integer, List<Integer>> methods = new LinkedHashMap<>();
    for (int index : order) {
      methods.computeIfAbsent(methodOf[index], entry -> new ArrayList<>()).add(index);
    }
    return methods;
  }

  int methodOf(int state) {
    return methodOf[state];
  }

  /** Whether the only way into this state is from the state before it in its method. */
  boolean hasOneWayIn(int state) {
    return predecessors[state] == 1 && !entries.get(state);
  }
}
