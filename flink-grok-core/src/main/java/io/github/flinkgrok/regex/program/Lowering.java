package io.github.flinkgrok.regex.program;

import io.github.flinkgrok.regex.program.State.Greed;
import io.github.flinkgrok.regex.syntax.Node;
import io.github.flinkgrok.regex.text.CharSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import org.apache.flink.annotation.Internal;

/** Builds a program from a tree, last state first, so that each state knows what follows it. */
@Internal
public final class Lowering {
  private final List<State> states = new ArrayList<>(List.of(new State.Accept()));
  private final boolean withRuns;
  private final ObjIntConsumer<Node.Located> entries;

  /**
   * Where a node stands.
   *
   * @param backward directly in a look-behind
   * @param always on the path of every match, once
   */
  private record Context(boolean backward, boolean always) {
    Context optional() {
      return new Context(backward, false);
    }
  }

  private Lowering(boolean withRuns, ObjIntConsumer<Node.Located> entries) {
    this.entries = entries;
    this.withRuns = withRuns;
  }

  /** For the compiler: a loop over one set is a single {@link State.Run}. */
  public static Program withRuns(Node root) {
    return new Lowering(true, (located, state) -> {}).program(root);
  }

  /**
   * For the interpreter, which must be able to remember each round of every loop.
   *
   * @param entries is told the first state of each located node
   */
  public static Program withoutRuns(Node root, ObjIntConsumer<Node.Located> entries) {
    return new Lowering(false, entries).program(root);
  }

  private Program program(Node root) {
    int start = lower(root, Program.ACCEPT, new Context(false, true));
    return new Program(List.copyOf(states), start);
  }

  private int lower(Node node, int next, Context context) {
    if (node instanceof Node.Chars chars) {
      return add(new State.Step(chars.set(), context.backward(), next));
    } else if (node instanceof Node.Sequence sequence) {
      List<Node> items = sequence.items();
      int entry = next;
      for (int i = 0; i < items.size(); i++) {
        entry = lower(items.get(context.backward() ? i : items.size() - 1 - i), entry, context);
      }
      return entry;
    } else if (node instanceof Node.Choice choice) {
      List<Node> branches = choice.branches();
      int entry = lower(branches.get(branches.size() - 1), next, context.optional());
      for (int i = branches.size() - 2; i >= 0; i--) {
        entry = add(new State.Split(lower(branches.get(i), next, context.optional()), entry));
      }
      return entry;
    } else if (node instanceof Node.Repeat repeat) {
      return repeat(repeat, next, context.optional());
    } else if (node instanceof Node.Group group) {
      int firstSlot = 2 * group.index() + (context.backward() ? 1 : 0);
      int close = add(new State.Save(firstSlot ^ 1, context.always(), next));
      return add(new State.Save(firstSlot, context.always(), lower(group.body(), close, context)));
    } else if (node instanceof Node.Atomic atomic) {
      return atomic(atomic.body(), next, context);
    } else if (node instanceof Node.Look look) {
      int body = lower(look.body(), Program.ACCEPT, new Context(look.behind(), false));
      return add(new State.Look(body, look.negated(), next));
    } else if (node instanceof Node.BackReference reference) {
      return add(new State.Recall(reference, next, next));
    } else if (node instanceof Node.Located located) {
      int entry = lower(located.body(), next, context);
      if (entry != next) {
        entries.accept(located, entry);
      }
      return entry;
    }
    return add(new State.Test((Node.Condition) node, next));
  }

  private int atomic(Node body, int next, Context context) {
    if (body instanceof Node.Repeat repeat && !repeat.lazy() && isRun(repeat, context)) {
      return run(repeat, Greed.POSSESSIVE, next);
    }
    return add(new State.Atomic(lower(body, Program.ACCEPT, context), next, next));
  }

  private boolean isRun(Node.Repeat repeat, Context context) {
    return withRuns
        && !context.backward()
        && repeat.body() instanceof Node.Chars
        && (repeat.max() == Node.UNBOUNDED || !repeat.lazy());
  }

  private int run(Node.Repeat repeat, Greed greed, int next) {
    CharSet set = ((Node.Chars) repeat.body()).set();
    int entry = optionalRun(set, fewer(repeat.max(), repeat.min()), greed, next);
    for (int i = 0; i < repeat.min(); i++) {
      entry = add(new State.Step(set, false, entry));
    }
    return entry;
  }

  private int optionalRun(CharSet set, int max, Greed greed, int next) {
    return max == 0 ? next : add(new State.Run(set, max, greed, next));
  }

  private static int fewer(int max, int taken) {
    return max == Node.UNBOUNDED ? max : max - taken;
  }

  private int repeat(Node.Repeat repeat, int exit, Context context) {
    if (isRun(repeat, context)) {
      return run(repeat, repeat.lazy() ? Greed.LAZY : Greed.GREEDY, exit);
    }
    boolean mayBeEmpty = repeat.body().minLength() == 0;
    IntUnaryOperator roundBefore =
        after -> {
          int round = lower(repeat.body(), after, context);
          return mayBeEmpty && after != exit ? leavingIfEmpty(round, after, exit) : round;
        };
    int entry = exit;
    int mandatory = repeat.min();
    if (repeat.max() == Node.UNBOUNDED) {
      int head = reserve();
      int round = roundBefore.applyAsInt(head);
      states.set(head, split(round, exit, repeat.lazy()));
      entry = mandatory > 0 ? round : head;
      mandatory--;
    } else {
      for (int i = repeat.min(); i < repeat.max(); i++) {
        entry = add(split(roundBefore.applyAsInt(entry), exit, repeat.lazy()));
      }
    }
    for (int i = 0; i < mandatory; i++) {
      entry = roundBefore.applyAsInt(entry);
    }
    return entry;
  }

  private static State split(int more, int done, boolean lazy) {
    return lazy ? new State.Split(done, more) : new State.Split(more, done);
  }

  /**
   * Copies the states that a round passes before it consumes anything, so that the copy leads to
   * {@code exit} where the round leads to {@code after}. "This round is still empty" is then part
   * of the state, and neither engine needs a register for it.
   */
  private int leavingIfEmpty(int round, int after, int exit) {
    Map<Integer, Integer> copies = new HashMap<>(Map.of(after, exit));
    Deque<Integer> pending = new ArrayDeque<>();
    IntUnaryOperator copyOf =
        original ->
            copies.computeIfAbsent(
                original,
                key -> {
                  if (states.get(key) instanceof State.Step) {
                    return key;
                  }
                  pending.push(key);
                  return reserve();
                });
    int entry = copyOf.applyAsInt(round);
    while (!pending.isEmpty()) {
      int original = pending.pop();
      State state = states.get(original);
      states.set(
          copyOf.applyAsInt(original),
          state instanceof State.Run run
              ? someOrNone(run, copyOf.applyAsInt(run.next()))
              : state.redirectEmptyWays(copyOf));
    }
    return entry;
  }

  /** {@code x*} as {@code x+|}, with a target of its own for the empty branch. */
  private State someOrNone(State.Run run, int ifNone) {
    int rest = optionalRun(run.set(), fewer(run.max(), 1), run.greed(), run.next());
    int some = add(new State.Step(run.set(), false, rest));
    int none =
        run.greed() == Greed.POSSESSIVE
            ? add(new State.Test(new Node.Peek(run.set(), false, true), ifNone))
            : ifNone;
    return split(some, none, run.greed() == Greed.LAZY);
  }

  private int reserve() {
    return add(new State.Accept());
  }

  private int add(State state) {
    states.add(state);
    return states.size() - 1;
  }
}
