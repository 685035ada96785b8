package io.github.flinkgrok.regex;

import io.github.flinkgrok.regex.compile.CompiledEngine;
import io.github.flinkgrok.regex.interpret.Interpreter;
import io.github.flinkgrok.regex.optimize.Starts;
import java.util.Arrays;
import java.util.Objects;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Searches UTF-8 text for one regex, and holds the groups of the last match. For one thread.
 *
 * <p>The text is {@code [start, end)} of an array: anchors and look-arounds see that much and no
 * more. All offsets are indexes into the array.
 */
@Internal
public final class Matcher {
  private final Regex regex;
  private final int[] slots;
  private final @Nullable CompiledEngine engine;
  private @Nullable Interpreter interpreter;
  private long handOvers;

  /**
   * Which engine has the current text. It passes from the compiled code to the interpreter once.
   */
  private boolean interpreting;

  Matcher(Regex regex) {
    this.regex = regex;
    int[] offsets = new int[2 * regex.groupCount() + 2];
    this.slots = offsets;
    this.engine = regex.engineClass.map(type -> type.newEngine(offsets)).orElse(null);
  }

  /** Finds the first match that starts at {@code from}, a character boundary, or later. */
  public Outcome search(byte[] text, int start, int end, int from) {
    checkBounds(text, start, end, from);
    interpreting = false;
    int at = firstStart(text, start, end, from);
    if (at == Starts.NONE) {
      return Outcome.NO_MATCH;
    }
    if (engine == null) {
      return handOver(text, start, end, at, from);
    }
    engine.begin(start, end, from);
    return runCompiled(engine, text, start, end, at, from);
  }

  /**
   * Finds the next match after a search that matched. The text is the same, and {@code from} is not
   * before the match's end. After {@link #searchPartial} it is partial too. All searches of one
   * text share their limits, and together take time linear in it.
   */
  public Outcome searchAgain(byte[] text, int start, int end, int from) {
    checkBounds(text, start, end, from);
    if (interpreting || engine == null) {
      return outcome(interpreter().searchAgain(text, from));
    }
    int at = firstStart(text, start, end, from);
    if (at == Starts.NONE) {
      return Outcome.NO_MATCH;
    }
    engine.resume(from);
    return runCompiled(engine, text, start, end, at, from);
  }

  private int firstStart(byte[] text, int start, int end, int from) {
    return end - from < regex.minLength
        ? Starts.NONE
        : regex.starts.atOrAfter(text, start, from, end);
  }

  private Outcome runCompiled(
      CompiledEngine engine, byte[] text, int start, int end, int at, int from) {
    Arrays.fill(slots, -1);
    // Looking for the literals waits for a failure, so a line that matches at once never pays.
    for (boolean literalsSeen = false; ; literalsSeen = true) {
      int result = engine.attempt(text, at, end, 0);
      if (result < 0 ? engine.spend(at, ~result) : engine.isSpent()) {
        return handOver(text, start, end, at, from);
      }
      if (result >= 0) {
        slots[0] = at;
        slots[1] = result;
        return Outcome.MATCH;
      }
      at = regex.starts.afterFailure(text, at, end);
      if (at == Starts.NONE
          || end - at < regex.minLength
          || !(literalsSeen || regex.literals.allOccurIn(text, at, end))) {
        return Outcome.NO_MATCH;
      }
    }
  }

  /**
   * Searches a text that more may follow; it must end on a character boundary. A match is one that
   * no further text can change. After {@link Outcome#NEEDS_MORE}, search again from {@link
   * #resumeAt} once more has arrived. It never gives {@link Outcome#NO_MATCH}.
   */
  public Outcome searchPartial(byte[] text, int start, int end, int from) {
    checkBounds(text, start, end, from);
    interpreting = true;
    return outcome(interpreter().search(text, start, end, from, from, true));
  }

  /** After {@link Outcome#NEEDS_MORE}: no match starts before this offset, whatever follows. */
  public int resumeAt() {
    return slots[0];
  }

  /** Where a group of the last match starts, or -1 if it took no part. Group 0 is the match. */
  public int start(int group) {
    return slots[2 * group];
  }

  public int end(int group) {
    return slots[2 * group + 1];
  }

  /** The start and the end of each group in turn: always the same array, and not to be changed. */
  public int[] offsets() {
    return slots;
  }

  /** How many searches the compiled code has left to the interpreter. */
  public long handOvers() {
    return handOvers;
  }

  /** The interpreter's steps in all searches so far. */
  public long steps() {
    return interpreter == null ? 0 : interpreter.steps();
  }

  /** The last text's lost work in the compiled code, plus the interpreter's steps so far. */
  long work() {
    return (engine == null ? 0 : engine.spent()) + steps();
  }

  private static void checkBounds(byte[] text, int start, int end, int from) {
    Objects.checkFromToIndex(start, from, end);
    Objects.checkFromToIndex(from, end, text.length);
  }

  private Outcome handOver(byte[] text, int start, int end, int at, int from) {
    if (!regex.literals.allOccurIn(text, at, end)) {
      return Outcome.NO_MATCH;
    }
    handOvers++;
    interpreting = true;
    return outcome(interpreter().search(text, start, end, at, from, false));
  }

  private Interpreter interpreter() {
    if (interpreter == null) {
      interpreter = new Interpreter(regex.script(), regex.starts, slots);
    }
    return interpreter;
  }

  private Outcome outcome(int result) {
    slots[1] = result;
    return switch (result) {
      case Interpreter.NO_MATCH -> Outcome.NO_MATCH;
      case Interpreter.LIMIT -> Outcome.LIMIT;
      case Interpreter.NEEDS_MORE -> Outcome.NEEDS_MORE;
      default -> Outcome.MATCH;
    };
  }
}
