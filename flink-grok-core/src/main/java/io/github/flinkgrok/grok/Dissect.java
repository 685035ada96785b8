package io.github.flinkgrok.grok;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.regex.syntax.Node;
import io.github.flinkgrok.regex.syntax.Source;
import io.github.flinkgrok.regex.syntax.Span;
import io.github.flinkgrok.regex.syntax.Tree;
import io.github.flinkgrok.regex.text.CharSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Turns a dissect expression into a regex tree. Each key takes the text up to the first occurrence
 * of the delimiter after it, and a key at the end takes the rest.
 *
 * <pre>{@code
 * %{a->},%{?b}: %{c}   becomes   (?>(?<a>[^,]*),,*)(?>.*?: )(?<c>.*)
 * }</pre>
 */
final class Dissect {
  private static final int MAX_LENGTH = 20_000;

  /** The modifier, the name, the position among appended parts, and the padding mark. */
  private static final Pattern KEY =
      Pattern.compile("([+?*&]?)([^+?*&{%>]*?)(?:/(\\d{1,9}))?(->)?");

  private record Key(String modifier, String name, int order, boolean padded, Span span) {
    boolean is(String otherModifier, String otherName) {
      return modifier.equals(otherModifier) && name.equals(otherName);
    }
  }

  private final Source source;
  private final List<Key> keys = new ArrayList<>();
  private final List<Tree.GroupName> groups = new ArrayList<>();

  /** The keys that set a field of their own name, with their groups. */
  private final Map<Key, Integer> named = new LinkedHashMap<>();

  private final Tree tree;

  /**
   * @throws SpecException if the expression is wrong
   */
  Dissect(String expression) {
    source = Source.expression(expression);
    if (expression.length() > MAX_LENGTH) {
      throw new SpecException(
          "A dissect expression may have at most " + MAX_LENGTH + " characters.");
    }
    readKeys(expression);
    List<Node> items = new ArrayList<>(List.of(literal(0, keys.get(0).span().start())));
    for (int i = 0; i < keys.size(); i++) {
      int next = i + 1 < keys.size() ? keys.get(i + 1).span().start() : expression.length();
      items.add(valueAndDelimiter(keys.get(i), next));
    }
    tree = new Tree(Node.sequence(items), List.copyOf(groups));
  }

  Tree tree() {
    return tree;
  }

  /** For each field that a {@code +} key appends to, its groups in the order in which they join. */
  Map<String, List<Integer>> appended() {
    Map<String, List<Integer>> fields = new LinkedHashMap<>();
    named.keySet().stream()
        .filter(key -> hasKey("+", key.name()))
        .sorted(Comparator.comparingInt(Key::order))
        .forEach(
            key ->
                fields
                    .computeIfAbsent(Capture.dotted(key.name()), name -> new ArrayList<>())
                    .add(named.get(key)));
    return fields;
  }

  private void readKeys(String expression) {
    for (int start = expression.indexOf("%{"); start >= 0; ) {
      int close = expression.indexOf('}', start);
      if (close < 0) {
        throw new Span(source, start, expression.length()).error("This key lacks its }.");
      }
      Span span = new Span(source, start, close + 1);
      if (!keys.isEmpty() && keys.get(keys.size() - 1).span().end() == start) {
        throw span.error("Two keys need a delimiter between them.");
      }
      keys.add(key(expression.substring(start + 2, close), span));
      start = expression.indexOf("%{", close);
    }
    if (keys.isEmpty()) {
      throw new SpecException("A dissect expression needs a key, such as %{name}.");
    }
  }

  private static Key key(String text, Span span) {
    Matcher parts = KEY.matcher(text);
    if (!parts.matches()
        || (parts.group(3) != null && !parts.group(1).equals("+"))
        || (parts.group(2).isEmpty() && !parts.group(1).matches("\\??"))) {
      throw span.error(
          "This is no dissect key. Write %{name}, %{}, %{?skipped}, %{+name}, %{+name/2}, %{*name} or"
              + " %{&name}; each may end in ->.");
    }
    int order = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
    return new Key(parts.group(1), parts.group(2), order, parts.group(4) != null, span);
  }

  /**
   * @param end where the delimiter after the key ends
   */
  private Node valueAndDelimiter(Key key, int end) {
    String text = source.text().substring(key.span().end(), end);
    if (text.isEmpty()) {
      return value(key, CharSet.ANY, false);
    }
    // A run that stops at a single character is faster than a lazy loop.
    Node value =
        text.codePointCount(0, text.length()) == 1
            ? value(key, CharSet.of(text.codePointAt(0)).negate(), false)
            : value(key, CharSet.ANY, true);
    Node delimiter = literal(key.span().end(), end);
    if (!key.padded()) {
      return new Node.Atomic(Node.sequence(value, delimiter));
    }
    // In "INFO   [main]" the padding repeats only the space with which the delimiter " [" begins.
    boolean beginsWithSpace = text.length() > 1 && Character.isWhitespace(text.charAt(0));
    Node spaces =
        beginsWithSpace ? anyNumberOf(Node.character(text.charAt(0))) : Node.Sequence.EMPTY;
    Node repeats = anyNumberOf(Node.sequence(text.codePoints().mapToObj(Node::character).toList()));
    return new Node.Atomic(Node.sequence(value, spaces, delimiter, repeats));
  }

  private static Node anyNumberOf(Node node) {
    return new Node.Repeat(node, 0, Node.UNBOUNDED, false);
  }

  private Node value(Key key, CharSet characters, boolean lazy) {
    Node run =
        new Node.Located(
            key.span(), new Node.Repeat(new Node.Chars(characters), 0, Node.UNBOUNDED, lazy));
    String name = groupName(key);
    if (name.isEmpty()) {
      return run;
    }
    groups.add(new Tree.GroupName(name, "", key.span()));
    if (name.equals(key.name())) {
      named.put(key, groups.size());
    }
    return new Node.Group(groups.size(), run);
  }

  /** Empty for a key that is skipped. A reference is a pair of groups, as in a regex. */
  private String groupName(Key key) {
    String name = key.name();
    boolean hasValue = hasKey("&", name);
    // Logstash writes the name of a reference with ?, and the specification with *.
    boolean hasName = hasKey("*", name) || hasKey("?", name);
    String modifier = key.modifier();
    if ((modifier.equals("*") && !hasValue) || (modifier.equals("&") && !hasName)) {
      throw key.span()
          .error(
              "A reference needs both %s and %s."
                  .formatted(quote("%{*" + name + "}"), quote("%{&" + name + "}")));
    }
    return switch (modifier) {
      case "*", "?" -> hasValue ? "_NAME_" + indexOf("&", name) : "";
      case "&" -> "_VALUE_" + indexOf("&", name);
      default -> name;
    };
  }

  private boolean hasKey(String modifier, String name) {
    return indexOf(modifier, name) >= 0;
  }

  private int indexOf(String modifier, String name) {
    return IntStream.range(0, keys.size())
        .filter(i -> keys.get(i).is(modifier, name))
        .findFirst()
        .orElse(-1);
  }

  private Node literal(int start, int end) {
    List<Node> characters = new ArrayList<>();
    for (int at = start; at < end; ) {
      int character = source.text().codePointAt(at);
      int next = at + Character.charCount(character);
      characters.add(new Node.Located(new Span(source, at, next), Node.character(character)));
      at = next;
    }
    return Node.sequence(characters);
  }
}
