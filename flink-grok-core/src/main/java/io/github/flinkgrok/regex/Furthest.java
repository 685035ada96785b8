package io.github.flinkgrok.regex;

import io.github.flinkgrok.regex.interpret.InterpretedProgram;
import io.github.flinkgrok.regex.interpret.Interpreter;
import io.github.flinkgrok.regex.optimize.Outlook;
import io.github.flinkgrok.regex.optimize.Starts;
import io.github.flinkgrok.regex.program.Lowering;
import io.github.flinkgrok.regex.program.Program;
import io.github.flinkgrok.regex.syntax.Node;
import io.github.flinkgrok.regex.syntax.Source;
import io.github.flinkgrok.regex.syntax.Span;
import io.github.flinkgrok.regex.syntax.Tree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.annotation.Internal;

/**
 * Finds how far a regex gets in a text that it does not match, by watching the interpreter run the
 * tree as it was written. For one thread.
 *
 * <p>Far means first through the regex, and only then through the text: any {@code .*} reaches the
 * end of the text. Progress counts the parts passed that every match must pass.
 */
@Internal
public final class Furthest {
  /**
   * A character, class, anchor or look-around as written, with its quantifier.
   *
   * @param group the innermost capturing group around it, or 0
   */
  public record Part(Node.Located node, int group, int progress, int order) {}

  /**
   * Where the furthest try stopped.
   *
   * @param parts those that were tried there, in the order in which they are written
   * @param slots where the try started, and the groups' offsets at that time
   */
  public record Stop(int position, List<Part> parts, List<Integer> slots) {}

  private final IdentityHashMap<Node, Part> parts = new IdentityHashMap<>();
  private final Map<Integer, Part> partOfState = new HashMap<>();
  private final int[] slots;
  private final Interpreter interpreter;

  private final List<Part> stoppedAt = new ArrayList<>();
  private int[] stoppedSlots;
  private int stoppedPosition;

  public Furthest(Tree tree, Source source, Extent extent) {
    int end = source.text().length();
    Node start = new Node.Located(new Span(source, 0, 0), Node.Peek.TEXT_START);
    Node root =
        extent.anchor(
            tree.root(), start, new Node.Located(new Span(source, end, end), Node.Peek.TEXT_END));
    numberBranches(root);
    Program program =
        Lowering.withoutRuns(
            root,
            (located, state) -> {
              Part part = parts.get(located);
              if (part != null) {
                partOfState.put(state, part);
              }
            });
    slots = new int[2 * tree.groups().size() + 2];
    stoppedSlots = slots;
    interpreter =
        new Interpreter(
            new InterpretedProgram(program, Outlook.unknown(program)), Starts.EVERYWHERE, slots);
    interpreter.watch(this::arrived);
  }

  /** The branches of a regex that is one alternation each count their own progress. */
  private void numberBranches(Node node) {
    if (node instanceof Node.Choice
        || (node instanceof Node.Located && node.children().get(0).has(Node.Located.class))) {
      node.children().forEach(this::numberBranches);
    } else {
      number(node, 0, 0, true);
    }
  }

  /** Gives the progress after the node, which rises only along the path of every match. */
  private int number(Node node, int group, int progress, boolean everyMatch) {
    if (node instanceof Node.Located located
        && (located.body() instanceof Node.Look || !located.body().has(Node.Located.class))) {
      parts.put(located, new Part(located, group, progress, parts.size()));
      return everyMatch && !isOptional(located.body()) ? progress + 1 : progress;
    }
    boolean branches = node instanceof Node.Choice || node instanceof Node.Repeat;
    int inner = node instanceof Node.Group own ? own.index() : group;
    int after = progress;
    for (Node child : node.children()) {
      after = number(child, inner, after, everyMatch && !branches);
    }
    return branches && everyMatch && !isOptional(node) ? after + 1 : after;
  }

  private static boolean isOptional(Node node) {
    return node.minLength() == 0 && !(node instanceof Node.Condition || node instanceof Node.Look);
  }

  public Stop in(byte[] text) {
    stoppedAt.clear();
    stoppedPosition = 0;
    interpreter.search(text, 0, text.length, 0, 0, false);
    return new Stop(
        stoppedPosition,
        stoppedAt.stream().sorted(Comparator.comparingInt(Part::order)).toList(),
        Arrays.stream(stoppedSlots).boxed().toList());
  }

  /** A part that matches is followed by a later arrival, so the last ones are those that failed. */
  private void arrived(int state, int position) {
    Part part = partOfState.get(state);
    if (part == null) {
      return;
    }
    int lead = stoppedAt.isEmpty() ? 1 : part.progress() - stoppedAt.get(0).progress();
    if (lead == 0) {
      // Of two starts that get equally far, the first is the one that the user has in mind.
      lead = slots[0] == stoppedSlots[0] ? position - stoppedPosition : -1;
    }
    if (lead > 0) {
      stoppedAt.clear();
      stoppedPosition = position;
      stoppedSlots = slots.clone();
    }
    if (lead >= 0 && stoppedAt.stream().noneMatch(each -> each.order() == part.order())) {
      stoppedAt.add(part);
    }
  }
}
