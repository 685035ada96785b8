package io.github.flinkgrok.convert.logstash;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.convert.source.Line;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An input, codec, filter or output.
 *
 * @param settings a hash among them is a list of keys and values by turns, which Logstash takes too
 */
record Plugin(String name, Line line, ConfigNode settings) implements Element {
  /** Settings of any plugin that are passed over. */
  static final List<String> IGNORED =
      List.of("id", "enable_metric", "periodic_flush", "ecs_compatibility");

  private static final Pattern VARIABLE =
      Pattern.compile("\\$\\{([a-zA-Z_.][\\w.]*+)(?::([^}]*+))?}");

  /** One entry of a hash. */
  record Pair(Line line, String key, List<String> values) {
    String value() {
      if (values.size() != 1) {
        throw line.refuse(quote(key) + " has " + values.size() + " values", "Write one");
      }
      return values.get(0);
    }
  }

  @Override
  public Stream<Plugin> plugins() {
    return Stream.of(this);
  }

  /** Puts in the defaults of variables. The environment is not read, as it may hold secrets. */
  static String withVariables(String text, Line line) {
    return VARIABLE
        .matcher(text)
        .replaceAll(
            variable -> {
              if (variable.group(2) == null) {
                throw line.refuse(
                    "The variable " + quote(variable.group()) + " has no default",
                    "Write its value");
              }
              return Matcher.quoteReplacement(variable.group(2));
            });
  }

  /** Refuses any other setting than these, and those that change no event in any plugin. */
  void allowOnly(List<String> common, String... own) {
    Map<String, ConfigNode> rest = new LinkedHashMap<>(settings.entries());
    rest.keySet().removeAll(common);
    rest.keySet().removeAll(IGNORED);
    new ConfigNode.Entries(name, line, rest).allowOnly(own);
  }

  boolean has(String key) {
    return settings.get(key).isPresent();
  }

  Line lineOf(String key) {
    return settings.get(key).map(ConfigNode::line).orElse(line);
  }

  String text(String key, String unset) {
    return has(key) ? required(key) : unset;
  }

  String required(String key) {
    return new Pair(lineOf(key), key, texts(settings.require(key))).value();
  }

  boolean flag(String key, boolean unset) {
    return settings.flag(key, unset);
  }

  /** A list, or one value as a list. */
  List<String> texts(String key, String... unset) {
    return settings.get(key).map(Plugin::texts).orElse(List.of(unset));
  }

  private static List<String> texts(ConfigNode node) {
    return node instanceof ConfigNode.Items
        ? node.items().stream().flatMap(item -> texts(item).stream()).toList()
        : List.of(withVariables(node.text(), node.line()));
  }

  /** A hash, in order. A key may come twice. */
  List<Pair> pairs(String key) {
    List<ConfigNode> items = settings.list(key);
    if (items.size() % 2 != 0) {
      throw lineOf(key).refuse(quote(key) + " has a key without a value", "Add the value");
    }
    List<Pair> pairs = new ArrayList<>();
    for (int i = 0; i < items.size(); i += 2) {
      ConfigNode name = items.get(i);
      pairs.add(
          new Pair(name.line(), withVariables(name.text(), name.line()), texts(items.get(i + 1))));
    }
    return pairs;
  }

  /** An input's codec, with or without a block of settings. */
  Plugin codec(String unset) {
    ConfigNode codec = settings.get("codec").orElse(null);
    if (codec instanceof ConfigNode.Entries block) {
      ConfigNode inner = block.entries().values().iterator().next();
      return new Plugin(inner.key(), codec.line(), inner);
    }
    return empty(text("codec", unset), lineOf("codec"));
  }

  static Plugin empty(String name, Line line) {
    return of(name, line, Map.of());
  }

  /** A plugin that no file spells out. A setting without values is not set. */
  static Plugin of(String name, Line line, Map<String, List<String>> settings) {
    List<ConfigNode> nodes = new ArrayList<>();
    settings.forEach(
        (key, values) -> {
          if (!values.isEmpty()) {
            nodes.add(
                new ConfigNode.Items(
                    key,
                    line,
                    values.stream()
                        .<ConfigNode>map(value -> new ConfigNode.Scalar(key, line, value))
                        .toList()));
          }
        });
    return new Plugin(name, line, ConfigNode.Entries.of(name, line, nodes));
  }
}
