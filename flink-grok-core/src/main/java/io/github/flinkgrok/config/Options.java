package io.github.flinkgrok.config;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.event.SpecException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The user's {@code grok.*} options, read by their keys without that prefix.
 *
 * <p>It remembers the keys that were asked for, so whatever is left at the end is unknown, and the
 * list of valid keys cannot drift from the code that reads them.
 */
final class Options {
  static final String PREFIX = "grok.";

  private final Map<String, String> values;
  private final Set<String> asked = new HashSet<>();

  Options(Map<String, String> values) {
    this.values = new TreeMap<>(values);
  }

  Optional<String> text(String key) {
    asked.add(PREFIX + key);
    return Optional.ofNullable(values.get(PREFIX + key));
  }

  /**
   * Reads a value with {@code parser}, whose failure becomes a message that names the option.
   *
   * @param expected what is allowed, such as "a whole number"
   */
  <T> Optional<T> parsed(String key, String expected, Function<String, T> parser) {
    Optional<String> value = text(key);
    try {
      return value.map(parser);
    } catch (SpecException e) {
      throw new SpecException("Option '" + PREFIX + key + "': " + e.getMessage(), e);
    } catch (RuntimeException e) {
      throw new SpecException(
          "Option '%s%s' is %s, but must be %s."
              .formatted(PREFIX, key, quote(value.orElse("")), expected),
          e);
    }
  }

  Optional<Boolean> flag(String key) {
    return choice(key, List.of(true, false), String::valueOf);
  }

  <T> Optional<T> choice(String key, List<T> choices, Function<T, String> label) {
    List<String> labels = choices.stream().map(label).toList();
    return parsed(
        key,
        "one of " + String.join(", ", labels),
        value -> choices.get(labels.indexOf(value.strip().toLowerCase(Locale.ROOT))));
  }

  /** The keys that are set and begin with {@code start}, in alphabetical order. */
  List<String> keysStartingWith(String start) {
    return values.keySet().stream()
        .filter(key -> key.startsWith(PREFIX + start))
        .map(key -> key.substring(PREFIX.length()))
        .toList();
  }

  /** Fails on the first key that nothing has asked for. */
  void refuseUnknownKeys() {
    for (String key : values.keySet()) {
      if (!asked.contains(key)) {
        throw new SpecException(
            "Unknown option %s. The nearest valid key is '%s'."
                .formatted(quote(key), Messages.nearest(key, asked, 1).get(0)));
      }
    }
  }
}
