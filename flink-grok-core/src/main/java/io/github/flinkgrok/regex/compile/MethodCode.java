package io.github.flinkgrok.regex.compile;

import static io.github.flinkgrok.regex.compile.Code.AT;
import static io.github.flinkgrok.regex.compile.Code.DEPTH;
import static io.github.flinkgrok.regex.compile.Code.END;
import static io.github.flinkgrok.regex.compile.Code.FIRST_OLD_SLOT;
import static io.github.flinkgrok.regex.compile.Code.RESULT;
import static io.github.flinkgrok.regex.compile.Code.RUN_END;
import static io.github.flinkgrok.regex.compile.Code.RUN_START;
import static io.github.flinkgrok.regex.compile.Code.TEXT;
import static io.github.flinkgrok.regex.compile.Code.THIS;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.ICONST_M1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.IF_ICMPNE;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.IXOR;

import io.github.flinkgrok.regex.optimize.Outlook;
import io.github.flinkgrok.regex.program.Conditions;
import io.github.flinkgrok.regex.program.Program;
import io.github.flinkgrok.regex.program.State;
import io.github.flinkgrok.regex.syntax.Node;
import io.github.flinkgrok.regex.text.ByteSet;
import io.github.flinkgrok.regex.text.CharSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Label;

/**
 * Emits one method: {@code int state(byte[] text, int at, int end, int depth)}. When it fails, the
 * slots are as it found them, apart from those that any match sets anew.
 */
final class MethodCode {
  private static final int OLD_SLOTS_PER_DEPTH = 8;

  private final Program program;
  private final Outlook outlook;
  private final MethodLayout layout;
  private final List<Integer> states;
  private final Code code;
  private final TextCode text;
  private final int[] undoneSlots;
  private final Map<Integer, Label> labels = new HashMap<>();
  private final Set<Integer> emitted = new HashSet<>();
  private final Label fail = new Label();
  private final Label failWithResult = new Label();

  MethodCode(
      Program program, Outlook outlook, MethodLayout layout, List<Integer> states, Code code) {
    this.program = program;
    this.outlook = outlook;
    this.layout = layout;
    this.states = states;
    this.code = code;
    this.text = new TextCode(code);
    this.undoneSlots =
        states.stream()
            .flatMapToInt(index -> Arrays.stream(statesWhoseSlotsStay(index)))
            .map(
                index ->
                    program.state(index) instanceof State.Save save && !save.always()
                        ? save.slot()
                        : -1)
            .filter(slot -> slot >= 0)
            .distinct()
            .toArray();
  }

  /** A body that succeeds has returned, so its caller must undo it if a later state fails. */
  private int[] statesWhoseSlotsStay(int index) {
    State state = program.state(index);
    if (state instanceof State.Atomic atomic) {
      return program.reachableFrom(atomic.body());
    }
    return state instanceof State.Look look
        ? program.reachableFrom(look.body())
        : new int[] {index};
  }

  static String name(int entry) {
    return "state" + entry;
  }

  void emit() {
    emitEntry();
    for (int index : states) {
      if (emitted.add(index)) {
        code.mark(label(index));
        emit(program.state(index));
      }
    }
    emitFailure();
    code.finish();
  }

  private void emitEntry() {
    Label shallow = new Label();
    code.add(DEPTH, 1 + undoneSlots.length / OLD_SLOTS_PER_DEPTH);
    code.load(DEPTH);
    code.push(CompiledEngine.MAX_DEPTH);
    code.jump(IF_ICMPLE, shallow);
    code.load(THIS);
    code.callVirtual(CompiledEngine.class, "tooDeep", int.class);
    code.op(IRETURN);
    code.mark(shallow);
    for (int i = 0; i < undoneSlots.length; i++) {
      code.pushSlots();
      code.push(undoneSlots[i]);
      code.op(IALOAD);
      code.store(FIRST_OLD_SLOT + i);
    }
  }

  private void emitFailure() {
    code.mark(fail);
    code.load(AT);
    code.op(ICONST_M1, IXOR);
    code.store(RESULT);
    code.mark(failWithResult);
    for (int i = 0; i < undoneSlots.length; i++) {
      save(undoneSlots[i], FIRST_OLD_SLOT + i);
    }
    code.load(RESULT);
    code.op(IRETURN);
  }

  private void emit(State state) {
    if (state instanceof State.Step step) {
      step(step);
    } else if (state instanceof State.Run run) {
      switch (run.greed()) {
        case GREEDY -> greedyRun(run);
        case LAZY -> lazyRun(run);
        case POSSESSIVE -> {
          text.skip(run.set(), run.max());
          proceed(run.next());
        }
      }
    } else if (state instanceof State.Split split) {
      split(split);
    } else if (state instanceof State.Save save) {
      save(save.slot(), AT);
      proceed(save.next());
    } else if (state instanceof State.Test test) {
      if (!outlook.isImplied(test)) {
        test(test.condition());
      }
      proceed(test.next());
    } else if (state instanceof State.Atomic atomic) {
      call(atomic.body());
      proceedFromResult(atomic.next(), atomic.nextIfEmpty());
    } else if (state instanceof State.Look look) {
      look(look);
    } else if (state instanceof State.Recall recall) {
      code.pushObject(recall.reference());
      code.pushSlots();
      code.load(TEXT, AT, END);
      code.callStatic(
          Conditions.class,
          "recall",
          int.class,
          Node.BackReference.class,
          int[].class,
          byte[].class,
          int.class,
          int.class);
      code.store(RESULT);
      proceedFromResult(recall.next(), recall.nextIfEmpty());
    } else {
      proceed(Program.ACCEPT);
    }
  }

  private void step(State.Step first) {
    State.Step last = first;
    if (first.backward()) {
      text.stepSlowly(first.set(), true, fail);
    } else if (!first.set().isAscii()) {
      text.step(first.set(), fail);
    } else {
      List<CharSet> sets = new ArrayList<>(List.of(first.set()));
      while (layout.hasOneWayIn(last.next())
          && program.state(last.next()) instanceof State.Step following
          && following.set().isAscii()) {
        emitted.add(last.next());
        sets.add(following.set());
        last = following;
      }
      text.stepAscii(sets, fail);
    }
    proceed(last.next());
  }

  /** {@code if (admits(preferred)) { tryThen(preferred) or goto preferred }; goto other} */
  private void split(State.Split split) {
    Label other = new Label();
    text.guard(outlook.firstBytes(split.preferred()), other);
    if (outlook.isDecidedByFirstByte(split)) {
      proceed(split.preferred());
    } else {
      returnIfMatches(split.preferred());
    }
    code.mark(other);
    proceed(split.other());
  }

  /**
   *
   *
   * <pre>
   * runStart = at; skip(set); runEnd = at
   * for (; at >= runStart; at--) if (admits(next) && next() matches) return it
   * </pre>
   */
  private void greedyRun(State.Run run) {
    Label shorter = new Label();
    Label matched = new Label();
    code.copy(AT, RUN_START);
    text.skip(run.set(), run.max());
    code.copy(AT, RUN_END);
    Label again = code.here();
    // The guard admits no continuation byte, so this steps back by whole characters.
    text.guard(outlook.firstBytes(run.next()), shorter);
    call(run.next());
    code.load(RESULT);
    code.jump(IFGE, matched);
    payForFailedCall();
    code.mark(shorter);
    code.add(AT, -1);
    code.load(AT, RUN_START);
    code.jump(IF_ICMPGE, again);
    code.copy(RUN_END, AT);
    code.jump(fail);
    // In a look-ahead or atomic group, what was given back may be scanned again and again.
    code.mark(matched);
    code.load(THIS, AT, RUN_END);
    failIfSpent();
    code.load(RESULT);
    code.op(IRETURN);
  }

  /**
   * {@code do { skip(set - first(next)); if (admits(next) && next() matches) return it } while
   * (step(set))}
   */
  private void lazyRun(State.Run run) {
    Label longer = new Label();
    ByteSet following = outlook.firstBytes(run.next());
    Label again = code.here();
    text.skipBytes(run.set().certainBytes().minus(following));
    text.guard(following, longer);
    returnIfMatches(run.next());
    code.mark(longer);
    text.step(run.set(), fail);
    code.jump(again);
  }

  private void test(Node.Condition condition) {
    if (condition instanceof Node.Peek peek) {
      text.peek(peek, fail);
    } else if (condition instanceof Node.Boundary boundary) {
      code.pushObject(boundary.word());
      pushPlace();
      code.callStatic(
          Conditions.class,
          "isBoundary",
          boolean.class,
          CharSet.class,
          byte[].class,
          int.class,
          int.class,
          int.class);
      code.jump(boundary.negated() ? IFNE : IFEQ, fail);
    } else if (condition == Node.Anchor.LINE_START) {
      pushPlace();
      code.callStatic(
          Conditions.class,
          "isLineStart",
          boolean.class,
          byte[].class,
          int.class,
          int.class,
          int.class);
      code.jump(IFEQ, fail);
    } else {
      code.load(AT);
      code.pushField("searchStart");
      code.jump(IF_ICMPNE, fail);
    }
  }

  private void pushPlace() {
    code.load(TEXT, AT);
    code.pushField("start");
    code.load(END);
  }

  private void look(State.Look look) {
    Label bodyFailed = new Label();
    Label passed = new Label();
    call(look.body());
    code.load(RESULT);
    code.jump(IFLT, bodyFailed);
    code.load(THIS, AT, RESULT);
    failIfSpent();
    code.jump(look.negated() ? fail : passed);
    code.mark(bodyFailed);
    payForFailedCall();
    code.jump(look.negated() ? passed : fail);
    code.mark(passed);
    proceed(look.next());
  }

  /** {@code if (result < 0) return result; empty = result == at; at = result; goto ...} */
  private void proceedFromResult(int next, int nextIfEmpty) {
    code.load(RESULT);
    code.jump(IFLT, failWithResult);
    if (next != nextIfEmpty) {
      Label consumed = new Label();
      code.load(RESULT, AT);
      code.jump(IF_ICMPNE, consumed);
      proceed(nextIfEmpty);
      code.mark(consumed);
    }
    code.copy(RESULT, AT);
    proceed(next);
  }

  /** Goes on to a state for good: by a jump, or by a call whose result is this method's. */
  private void proceed(int state) {
    if (state == Program.ACCEPT) {
      code.load(AT);
      code.op(IRETURN);
    } else if (layout.methodOf(state) == states.get(0)) {
      code.jump(label(state));
    } else {
      call(state);
      code.load(RESULT);
      if (undoneSlots.length > 0) {
        code.jump(IFLT, failWithResult);
        code.load(RESULT);
      }
      code.op(IRETURN);
    }
  }

  /** {@code result = state(); if (result >= 0) return result; pay for it} */
  private void returnIfMatches(int state) {
    Label failed = new Label();
    call(state);
    code.load(RESULT);
    code.jump(IFLT, failed);
    code.load(RESULT);
    code.op(IRETURN);
    code.mark(failed);
    payForFailedCall();
  }

  private void call(int state) {
    code.load(THIS, TEXT, AT, END, DEPTH);
    code.callGenerated(name(state));
    code.store(RESULT);
  }

  private void payForFailedCall() {
    code.load(THIS, AT, RESULT);
    code.op(ICONST_M1, IXOR);
    failIfSpent();
  }

  private void failIfSpent() {
    code.callVirtual(CompiledEngine.class, "spend", boolean.class, int.class, int.class);
    code.jump(IFNE, fail);
  }

  private void save(int slot, int local) {
    code.pushSlots();
    code.push(slot);
    code.load(local);
    code.op(IASTORE);
  }

  private Label label(int state) {
    return labels.computeIfAbsent(state, key -> new Label());
  }
}
