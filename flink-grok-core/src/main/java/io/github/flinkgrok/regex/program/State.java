package io.github.flinkgrok.regex.program;

import io.github.flinkgrok.regex.syntax.Node;
import io.github.flinkgrok.regex.text.CharSet;
import java.util.function.IntUnaryOperator;
import org.apache.flink.annotation.Internal;

/** One state of a program. States name each other by their index in it. */
@Internal
public sealed interface State {
  /** The end of the regex, or of the body of an atomic group or look-around. */
  record Accept() implements State {}

  /** Consumes one character; in a look-behind, the one before the position. */
  record Step(CharSet set, boolean backward, int next) implements State {}

  /** Consumes from none to {@code max} characters of a set. */
  record Run(CharSet set, int max, Greed greed, int next) implements State {}

  /** Tries {@code preferred}, and if that fails, {@code other}. */
  record Split(int preferred, int other) implements State {}

  /**
   * Notes the position.
   *
   * @param always every match passes here exactly once, so a failed try needs no undoing
   */
  record Save(int slot, boolean always, int next) implements State {}

  record Test(Node.Condition condition, int next) implements State {}

  /** Runs a body to its first success, and goes on from where that ended. */
  record Atomic(int body, int next, int nextIfEmpty) implements State {}

  /** Runs a body, and goes on from where that began. */
  record Look(int body, boolean negated, int next) implements State {}

  record Recall(Node.BackReference reference, int next, int nextIfEmpty) implements State {}

  enum Greed {
    GREEDY,
    LAZY,
    POSSESSIVE
  }

  /** The states that this one leads to, its body included. */
  default int[] successors() {
    if (this instanceof Step step) {
      return new int[] {step.next()};
    } else if (this instanceof Run run) {
      return new int[] {run.next()};
    } else if (this instanceof Split split) {
      return new int[] {split.preferred(), split.other()};
    } else if (this instanceof Save save) {
      return new int[] {save.next()};
    } else if (this instanceof Test test) {
      return new int[] {test.next()};
    } else if (this instanceof Atomic atomic) {
      return new int[] {atomic.body(), atomic.next(), atomic.nextIfEmpty()};
    } else if (this instanceof Look look) {
      return new int[] {look.body(), look.next()};
    } else if (this instanceof Recall recall) {
      return new int[] {recall.next(), recall.nextIfEmpty()};
    }
    return new int[0];
  }

  /** This state, with other targets for the ways on that consume nothing. Not for a run. */
  default State redirectEmptyWays(IntUnaryOperator target) {
    if (this instanceof Split split) {
      return new Split(target.applyAsInt(split.preferred()), target.applyAsInt(split.other()));
    } else if (this instanceof Save save) {
      return new Save(save.slot(), save.always(), target.applyAsInt(save.next()));
    } else if (this instanceof Test test) {
      return new Test(test.condition(), target.applyAsInt(test.next()));
    } else if (this instanceof Atomic atomic) {
      return new Atomic(atomic.body(), atomic.next(), target.applyAsInt(atomic.nextIfEmpty()));
    } else if (this instanceof Look look) {
      return new Look(look.body(), look.negated(), target.applyAsInt(look.next()));
    } else if (this instanceof Recall recall) {
      return new Recall(recall.reference(), recall.next(), target.applyAsInt(recall.nextIfEmpty()));
    }
    return this;
  }
}
