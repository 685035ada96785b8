package io.github.flinkgrok.grok;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.grok.Explanation.Mark;
import io.github.flinkgrok.regex.Furthest;
import io.github.flinkgrok.regex.Furthest.Part;
import io.github.flinkgrok.regex.Matcher;
import io.github.flinkgrok.regex.Outcome;
import io.github.flinkgrok.regex.syntax.Node;
import io.github.flinkgrok.regex.syntax.Source;
import io.github.flinkgrok.regex.syntax.Span;
import io.github.flinkgrok.regex.syntax.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.flink.annotation.Internal;

/** Says why a text matches a list of expressions, or why not. Slow, and for one thread. */
@Internal
public final class Explainer {
  private static final String END = "the end of the event";
  private static final int FOUND_CHARACTERS = 24;
  private static final int MAX_TOKEN_LENGTH = 60;
  private static final int MAX_EXPECTED_SHOWN = 4;

  private record Entry(int number, Expression expression, Matcher matcher, Furthest furthest) {}

  private record Try(Entry entry, Furthest.Stop stop) {
    int progress() {
      return stop.parts().isEmpty() ? -1 : stop.parts().get(0).progress();
    }
  }

  private final List<Entry> entries = new ArrayList<>();

  /** Takes at least one expression. */
  public Explainer(List<ExpressionSpec> expressions) {
    for (ExpressionSpec spec : expressions) {
      Expression expression = spec.compile();
      Furthest furthest =
          new Furthest(expression.tree(), Source.expression(spec.source()), spec.extent());
      entries.add(new Entry(entries.size() + 1, expression, expression.matcher(), furthest));
    }
  }

  public Explanation explain(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    for (Entry entry : entries) {
      Matcher matcher = entry.matcher();
      if (matcher.search(bytes, 0, bytes.length, 0) == Outcome.MATCH) {
        List<Mark> marks =
            marks(
                entry,
                bytes,
                slot -> slot % 2 == 0 ? matcher.start(slot / 2) : matcher.end(slot / 2));
        String fields =
            marks.stream()
                .map(
                    mark ->
                        printable(mark.field())
                            + " = "
                            + quote(text.substring(mark.start(), mark.end())))
                .collect(joining(", "));
        return new Explanation.Hit(entry.number(), marks, fields);
      }
    }
    Try nearest =
        entries.stream()
            .map(entry -> new Try(entry, entry.furthest().in(bytes)))
            .max(
                Comparator.comparingInt(Try::progress)
                    .thenComparingInt(each -> each.stop().position()))
            .orElseThrow();
    return miss(nearest.entry(), nearest.stop(), text, bytes);
  }

  private static Explanation miss(Entry entry, Furthest.Stop stop, String text, byte[] bytes) {
    // Prefer parts that must consume text: a loop or an assertion is rarely the real cause.
    int weight = stop.parts().stream().mapToInt(Explainer::weight).max().orElseThrow();
    List<Part> failed = stop.parts().stream().filter(part -> weight(part) == weight).toList();
    Part cause = failed.stream().filter(part -> part.group() > 0).findFirst().orElse(failed.get(0));
    List<String> expected = failed.stream().map(Explainer::describe).distinct().toList();
    int position = characters(bytes, stop.position());
    String rest = text.substring(position);
    String found =
        rest.codePointCount(0, rest.length()) > FOUND_CHARACTERS
            ? quote(rest.substring(0, rest.offsetByCodePoints(0, FOUND_CHARACTERS))) + "..."
            : quote(rest);
    return new Explanation.Miss(
        entry.number(),
        marks(entry, bytes, stop.slots()::get),
        position,
        token(cause, entry.expression().tree()),
        cause.node().span(),
        expected.stream()
            .limit(MAX_EXPECTED_SHOWN)
            .collect(joining(" or ", "", expected.size() > MAX_EXPECTED_SHOWN ? " or more" : "")),
        rest.isEmpty() ? END : found);
  }

  private static int weight(Part part) {
    Node body = part.node().body();
    return body.minLength() > 0 ? 2 : body instanceof Node.Repeat ? 0 : 1;
  }

  private static String describe(Part part) {
    Node body = part.node().body();
    if (body instanceof Node.Chars chars && chars.set().single() >= 0) {
      return quote(Character.toString(chars.set().single()));
    }
    String written = part.node().span().text();
    return written.isEmpty() || written.equals("$") || written.equals("\\z")
        ? END
        : shorten(written);
  }

  private static String token(Part part, Tree tree) {
    if (part.group() > 0) {
      Tree.GroupName group = tree.groups().get(part.group() - 1);
      String written = group.span().text();
      return written.startsWith("%{")
          ? shorten(written)
          : "the group "
              + printable(
                  group.name().isEmpty() ? Capture.positionalName(part.group() - 1) : group.name());
    }
    Span span = part.node().span();
    Span outermost = span;
    while (outermost.source().usedAt() != null) {
      outermost = outermost.source().usedAt();
    }
    return span.source().usedAt() == null
        ? "%s (character %s of the expression)".formatted(describe(part), span.start() + 1)
        : shorten(outermost.text());
  }

  private static String shorten(String written) {
    return printable(
        written.length() > MAX_TOKEN_LENGTH
            ? written.substring(0, MAX_TOKEN_LENGTH) + "..."
            : written);
  }

  private static List<Mark> marks(Entry entry, byte[] bytes, IntUnaryOperator slots) {
    List<Mark> marks = new ArrayList<>();
    for (int group = 1; group <= entry.expression().groupCount(); group++) {
      int start = slots.applyAsInt(2 * group);
      int end = slots.applyAsInt(2 * group + 1);
      if (start >= 0 && end >= start) {
        marks.add(
            new Mark(
                name(entry.expression(), group), characters(bytes, start), characters(bytes, end)));
      }
    }
    return marks;
  }

  private static String name(Expression expression, int group) {
    return expression.captures().stream()
        .filter(capture -> capture.isSetBy(group))
        .map(Capture::name)
        .findFirst()
        .orElse(Capture.positionalName(group - 1));
  }

  private static int characters(byte[] bytes, int offset) {
    return new String(bytes, 0, offset, UTF_8).length();
  }
}
