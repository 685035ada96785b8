package io.github.flinkgrok.regex.interpret;

import io.github.flinkgrok.regex.optimize.Starts;
import io.github.flinkgrok.regex.program.Conditions;
import io.github.flinkgrok.regex.program.Program;
import io.github.flinkgrok.regex.program.State;
import io.github.flinkgrok.regex.syntax.Node;
import java.util.Arrays;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** A backtracking matcher with a stack of its own and a {@link Memo}. For one thread. */
@Internal
public final class Interpreter {
  public static final int NO_MATCH = -1;
  public static final int LIMIT = -2;
  public static final int NEEDS_MORE = -3;

  /** Far above what the memo leaves, except with back-references or long counted repeats. */
  private static final long BASE_STEPS = 10_000_000;

  public static final long STEPS_PER_BYTE = 500;

  // A frame is two ints: its kind and a state, row or slot; then a position.
  private static final int CHOICE = 0;
  private static final int UNDO = 1;
  private static final int VISIT = 2;
  private static final int BODY = 3;
  private static final int KIND_BITS = 2;
  private static final int KIND_MASK = 3;

  private static final int FAIL = -1;
  private static final int UNTOUCHED = Integer.MIN_VALUE;
  private static final byte[] NO_TEXT = new byte[0];

  private final InterpretedProgram script;
  private final Starts starts;
  private final int[] slots;
  private final int[] slotsBeforeBody;
  private final Allowance allowance = new Allowance();
  private final Ints stack = new Ints(allowance);
  private final Memo memo = new Memo(allowance);

  private @Nullable Watcher watcher;
  private byte[] text = NO_TEXT;
  private int start;
  private int end;
  private int searchStart;
  private boolean partial;
  private int position;
  private int openBodies;
  private long steps;
  private long lastStep;

  /** Whether the memo holds what earlier searches of this text have learnt. */
  private boolean memoKept;

  /**
   * Where a search with a kept memo starts, or -1. The pairs that led the last match to its end
   * there did not fail, so visits at this position are noted apart: by the search's number.
   */
  private int resumedAt = -1;

  private final long[] visitsWhereResumed;
  private long resumptions;

  /** Is told of each state that is run. */
  public interface Watcher {
    void arrived(int state, int position);
  }

  /** Writes the groups' offsets into {@code slots}. */
  public Interpreter(InterpretedProgram script, Starts starts, int[] slots) {
    this.script = script;
    this.starts = starts;
    this.slots = slots;
    this.slotsBeforeBody = new int[slots.length];
    this.visitsWhereResumed = new long[script.memoRows];
  }

  public void watch(Watcher watcher) {
    this.watcher = watcher;
  }

  /** The states run so far, in all searches. */
  public long steps() {
    return steps;
  }

  /** The most steps for all searches of a text of this length. */
  public static long stepLimit(int bytes) {
    return BASE_STEPS + STEPS_PER_BYTE * bytes;
  }

  /**
   * Searches {@code [start, end)} for a match that starts at {@code from} or later. Slot 0 is left
   * at the last start that was tried.
   *
   * @param searchStart where {@code \G} matches
   * @param partial whether more text may follow
   * @return the end of the match, {@link #NO_MATCH}, {@link #LIMIT} or {@link #NEEDS_MORE}
   */
  public int search(byte[] text, int start, int end, int from, int searchStart, boolean partial) {
    release();
    this.start = start;
    this.end = end;
    this.partial = partial;
    lastStep = steps + stepLimit(end - from);
    try {
      return scan(text, from, searchStart);
    } catch (Allowance.Exceeded e) {
      return LIMIT;
    } finally {
      release();
    }
  }

  /**
   * As {@link #search}, in the same text and not before the end of the last match. These searches
   * share one memo and what is left of the budget, so together they take linear time.
   */
  public int searchAgain(byte[] text, int from) {
    boolean hadMemo = memoKept;
    try {
      int result = scan(text, from, from);
      memoKept = result >= 0 && result < end && !script.testsSearchStart;
      if (!memoKept) {
        release();
      }
      return result;
    } catch (Allowance.Exceeded e) {
      release();
      // This search may fit into memory without what the earlier ones left there.
      return hadMemo ? searchAgain(text, from) : LIMIT;
    }
  }

  /** Gives back the memory of the last searches. */
  private void release() {
    memoKept = false;
    text = NO_TEXT;
    stack.release();
    memo.release();
  }

  private int scan(byte[] text, int from, int searchStart) {
    this.text = text;
    this.searchStart = searchStart;
    Arrays.fill(slots, -1);
    Arrays.fill(slotsBeforeBody, UNTOUCHED);
    if (memoKept) {
      stack.truncate(0);
      resumedAt = searchStart;
      resumptions++;
    } else {
      resumedAt = -1;
      allowance.reset();
      memo.open(script.memoRows, start, end);
    }
    int at = starts.atOrAfter(text, start, from, end);
    for (; at != Starts.NONE; at = starts.afterFailure(text, at, end)) {
      slots[0] = at;
      int result = attempt(at);
      if (result != NO_MATCH) {
        return result;
      }
    }
    slots[0] = end;
    return partial ? NEEDS_MORE : NO_MATCH;
  }

  /** Notes a visit at the current position, and says whether it is the first. */
  private boolean visit(int row) {
    if (position != resumedAt || openBodies > 0) {
      return memo.visit(row, position);
    }
    boolean first = visitsWhereResumed[row] != resumptions;
    visitsWhereResumed[row] = resumptions;
    return first;
  }

  private int attempt(int at) {
    position = at;
    openBodies = 0;
    int index = script.start;
    while (index != Program.ACCEPT || openBodies > 0) {
      if (++steps > lastStep) {
        return LIMIT;
      }
      int row = script.memoRow[index];
      if (row != InterpretedProgram.NOT_REMEMBERED && !visit(row)) {
        index = openBodies > 0 ? repeatSuccess(memo.success(row, position)) : FAIL;
      } else {
        if (row != InterpretedProgram.NOT_REMEMBERED && openBodies > 0) {
          push(VISIT, row, position);
        }
        index = run(index);
      }
      if (index == NEEDS_MORE) {
        return NEEDS_MORE;
      }
      if (index == FAIL && (index = backtrack()) == FAIL) {
        return NO_MATCH;
      }
    }
    return position;
  }

  /** Runs one state, and gives the next, {@link #FAIL} or {@link #NEEDS_MORE}. */
  private int run(int index) {
    if (watcher != null) {
      watcher.arrived(index, position);
    }
    State state = script.states[index];
    boolean blind = partial && position == end;
    if (state instanceof State.Step step) {
      if (step.backward()) {
        position = step.set().stepBack(text, position, start);
      } else if (blind) {
        return NEEDS_MORE;
      } else {
        position = step.set().stepForward(text, position, end);
      }
      return position < 0 ? FAIL : step.next();
    } else if (state instanceof State.Split split) {
      if (!blind && !canStart(split.preferred())) {
        return split.other();
      }
      if (blind || canStart(split.other())) {
        push(CHOICE, split.other(), position);
      }
      return split.preferred();
    } else if (state instanceof State.Save save) {
      save(save.slot(), position);
      return save.next();
    } else if (state instanceof State.Test test) {
      if (blind && !(test.condition() instanceof Node.Peek peek && peek.behind())) {
        return NEEDS_MORE;
      }
      boolean holds = Conditions.holds(test.condition(), text, position, start, end, searchStart);
      return holds ? test.next() : FAIL;
    } else if (state instanceof State.Atomic atomic) {
      return openBody(index, atomic.body());
    } else if (state instanceof State.Look look) {
      return openBody(index, look.body());
    } else if (state instanceof State.Recall recall) {
      return recall(recall);
    }
    return closeBody();
  }

  private boolean canStart(int state) {
    return script.outlook.firstBytes(state).admits(text, position, end);
  }

  private int recall(State.Recall recall) {
    int before = position;
    position = Conditions.recall(recall.reference(), slots, text, before, end);
    steps += (position < 0 ? ~position : position) - before;
    if (position < 0) {
      return partial && ~position == end ? NEEDS_MORE : FAIL;
    }
    return position == before ? recall.nextIfEmpty() : recall.next();
  }

  private void save(int slot, int value) {
    push(UNDO, slot, slots[slot]);
    slots[slot] = value;
  }

  private void push(int kind, int subject, int value) {
    stack.push(subject << KIND_BITS | kind, value);
  }

  private int backtrack() {
    while (stack.size() > 0) {
      int value = stack.pop();
      int header = stack.pop();
      int kind = header & KIND_MASK;
      int subject = header >> KIND_BITS;
      if (kind == CHOICE) {
        position = value;
        return subject;
      } else if (kind == UNDO) {
        slots[subject] = value;
      } else if (kind == BODY) {
        openBodies--;
        if (script.states[subject] instanceof State.Look look && look.negated()) {
          position = value;
          return look.next();
        }
      }
    }
    return FAIL;
  }

  private int openBody(int owner, int body) {
    push(BODY, owner, position);
    openBodies++;
    return body;
  }

  /** Jumps to the end of the body, the way that an earlier visit went. */
  private int repeatSuccess(int success) {
    if (success == Memo.NO_SUCCESS) {
      return FAIL;
    }
    for (int link = success; memo.setsSlot(link); link = memo.rest(link)) {
      save(memo.slot(link), memo.value(link));
    }
    position = memo.end(success);
    return Program.ACCEPT;
  }

  /** Drops the choices that the body left open, and notes success for each pair on its path. */
  private int closeBody() {
    int first = memo.newSuccess(position);
    int success = first;
    boolean remembered = false;
    int value = stack.pop();
    int header = stack.pop();
    for (; (header & KIND_MASK) != BODY; value = stack.pop(), header = stack.pop()) {
      int subject = header >> KIND_BITS;
      if ((header & KIND_MASK) == VISIT) {
        memo.setSuccess(subject, value, success);
        remembered = true;
      } else if ((header & KIND_MASK) == UNDO) {
        if (slotsBeforeBody[subject] == UNTOUCHED) {
          success = memo.withSlot(success, subject, slots[subject]);
        }
        slotsBeforeBody[subject] = value;
      }
    }
    for (; memo.setsSlot(success); success = memo.rest(success)) {
      push(UNDO, memo.slot(success), slotsBeforeBody[memo.slot(success)]);
      slotsBeforeBody[memo.slot(success)] = UNTOUCHED;
    }
    if (!remembered) {
      memo.dropFrom(first);
    }
    openBodies--;
    return afterBody(script.states[header >> KIND_BITS], value);
  }

  private int afterBody(State owner, int bodyStart) {
    if (owner instanceof State.Atomic atomic) {
      return position == bodyStart ? atomic.nextIfEmpty() : atomic.next();
    }
    State.Look look = (State.Look) owner;
    position = bodyStart;
    return look.negated() ? FAIL : look.next();
  }
}
