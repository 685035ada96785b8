package io.github.flinkgrok.regex.compile;

import org.apache.flink.annotation.Internal;

/**
 * The base of the generated classes. An instance is for one thread.
 *
 * <p>Generated methods return the end of the match, or the complement of the position that they had
 * reached when they failed. A caller that goes back therefore knows how much work was lost, and a
 * match that never goes back pays nothing for the counting. Once the budget is spent, every choice
 * fails at once and the result means nothing.
 */
@Internal
public abstract class CompiledEngine {
  /** Keeps the generated code within a small part of a thread's stack. */
  static final int MAX_DEPTH = 1000;

  /** The interpreter is about this many times slower per byte than a compiled scan. */
  private static final int WORK_PER_BYTE = 64;

  private static final int BASE_WORK = 4096;

  final int[] slots;
  int start;
  int searchStart;
  private long budget;
  private long granted;

  CompiledEngine(int[] slots) {
    this.slots = slots;
  }

  /** Begins a search of the text {@code [start, end)} at {@code from}. */
  public final void begin(int start, int end, int from) {
    this.start = start;
    this.searchStart = from;
    this.granted = BASE_WORK + (long) WORK_PER_BYTE * (end - from);
    this.budget = granted;
  }

  /** Begins another search of the same text, on what is left of the budget. */
  public final void resume(int from) {
    this.searchStart = from;
  }

  /** Tries a match at exactly {@code at}. The depth is 0 for a call from outside. */
  public abstract int attempt(byte[] text, int at, int end, int depth);

  /** Pays for going from one position to another in vain; true if the budget is now spent. */
  public final boolean spend(int from, int to) {
    budget -= Math.abs(to - from) + 1;
    return budget < 0;
  }

  public final boolean isSpent() {
    return budget < 0;
  }

  public final long spent() {
    return granted - budget;
  }

  final int tooDeep() {
    budget = -1;
    return -1;
  }
}
