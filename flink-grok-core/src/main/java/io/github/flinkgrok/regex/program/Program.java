package io.github.flinkgrok.regex.program;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.annotation.Internal;

/**
 * A graph of states in which every cycle consumes text. Counted loops are written out, so whether a
 * state succeeds depends on the position alone, unless a back-reference follows.
 */
@Internal
public record Program(List<State> states, int start) {
  /** The index of the one {@link State.Accept}. */
  public static final int ACCEPT = 0;

  public State state(int index) {
    return states.get(index);
  }

  public int size() {
    return states.size();
  }

  /** The states that {@code from} leads to. Each comes before its successors, but in a loop. */
  public int[] reachableFrom(int from) {
    Deque<Integer> order = new ArrayDeque<>();
    Set<Integer> seen = new HashSet<>();
    Deque<Integer> pending = new ArrayDeque<>(List.of(from));
    while (!pending.isEmpty()) {
      int index = pending.pop();
      if (index < 0) {
        order.push(~index);
      } else if (seen.add(index)) {
        pending.push(~index);
        for (int successor : state(index).successors()) {
          pending.push(successor);
        }
      }
    }
    return order.stream().mapToInt(Integer::intValue).toArray();
  }

  /** How many states lead to each state. The start counts as led to once. */
  public int[] predecessorCounts() {
    int[] counts = new int[size()];
    counts[start]++;
    for (int index : reachableFrom(start)) {
      for (int successor : state(index).successors()) {
        counts[successor]++;
      }
    }
    return counts;
  }
}
