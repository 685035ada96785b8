package io.github.flinkgrok.convert.source;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.SpecException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A value of a JSON, YAML or HCL file, with the key that it stands under and its line. */
public sealed interface ConfigNode {
  String key();

  Line line();

  /** A string, number or boolean as it was written. */
  record Scalar(String key, Line line, String text) implements ConfigNode {}

  record Items(String key, Line line, List<ConfigNode> items) implements ConfigNode {}

  /** A map. Keys whose value is null are left out. */
  record Entries(String key, Line line, Map<String, ConfigNode> entries) implements ConfigNode {
    public static Entries of(String key, Line line, List<ConfigNode> values) {
      Map<String, ConfigNode> entries = new LinkedHashMap<>();
      for (ConfigNode value : values) {
        if (entries.put(value.key(), value) != null) {
          throw value.line().refuse(quote(value.key()) + " is given twice", "Keep one");
        }
      }
      return new Entries(key, line, entries);
    }
  }

  default String text() {
    throw mustBe("a single value, such as a string");
  }

  default List<ConfigNode> items() {
    throw mustBe("a list");
  }

  default Map<String, ConfigNode> entries() {
    throw mustBe("a map");
  }

  /** Empty also if this is no map. */
  default Optional<ConfigNode> get(String name) {
    return Optional.ofNullable(this instanceof Entries ? entries().get(name) : null);
  }

  /** Editors save a setting that is not set as an empty string. */
  default Optional<ConfigNode> filled(String name) {
    return get(name).filter(value -> !value.text().isEmpty());
  }

  default ConfigNode require(String name) {
    return get(name)
        .orElseThrow(() -> line().refuse(quote(key()) + " has no " + quote(name), "Add it"));
  }

  default List<ConfigNode> list(String name) {
    return get(name).map(ConfigNode::items).orElse(List.of());
  }

  default boolean flag(String name, boolean unset) {
    ConfigNode value = get(name).orElse(null);
    if (value != null && !value.text().matches("(?i)true|false")) {
      throw value.mustBe("true or false");
    }
    return value == null ? unset : Boolean.parseBoolean(value.text());
  }

  default int number() {
    if (!text().strip().matches("-?\\d{1,9}")) {
      throw mustBe("a whole number of up to nine digits");
    }
    return Integer.parseInt(text().strip());
  }

  /** Refuses any other key than these, so that no setting is passed over. */
  default void allowOnly(String... names) {
    List<String> known = List.of(names);
    List<ConfigNode> others =
        entries().values().stream().filter(value -> !known.contains(value.key())).toList();
    if (!others.isEmpty()) {
      String keys =
          others.stream().map(value -> quote(value.key())).collect(Collectors.joining(", "));
      throw others
          .get(0)
          .line()
          .refuse(
              (others.size() == 1 ? "The setting %s has" : "The settings %s have").formatted(keys)
                  + " no translation",
              "Correct or remove that, and write what it did in the script by hand. The settings"
                  + " here are "
                  + String.join(", ", known));
    }
  }

  private SpecException mustBe(String kind) {
    return line().refuse(quote(key()) + " has the wrong kind of value", "Write " + kind);
  }
}
