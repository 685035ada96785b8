package io.github.flinkgrok.config;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.parse.plan.StepSpec;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.util.TimeUtils;

/** Reads the values of the user's {@code grok.*} options, by their keys without that prefix. */
final class Options {
  static final String PREFIX = "grok.";

  private final Map<String, String> values;

  /**
   * What stands between {@code grok.} and the keys that it reads: empty, or such as {@code
   * step.2.}.
   */
  private final String scope;

  Options(Map<String, String> values) {
    this(new TreeMap<>(values), "");
  }

  private Options(Map<String, String> values, String scope) {
    this.values = values;
    this.scope = scope;
  }

  /** The options of one step, read by the keys of step 1. */
  Options ofStep(int number) {
    return new Options(values, StepSpec.keyPrefix(number));
  }

  /** A key as the user writes it after {@code grok.}. */
  String written(String key) {
    return scope + key;
  }

  boolean isSet(ConfigOption<?> option) {
    return text(option.key()).isPresent();
  }

  /** Refuses an option, with a message that goes on after its name. */
  SpecException refusal(String key, String why) {
    return new SpecException("Option " + quote(PREFIX + written(key)) + " " + why);
  }

  Map<String, String> all() {
    return Map.copyOf(values);
  }

  /** The value of a flag, text or duration that has a default in the catalogue. */
  <T> T get(ConfigOption<T> option) {
    return get(option, option.key());
  }

  /** The same under another key, such as that of one column. */
  @SuppressWarnings("unchecked") // The value is read as the default's type.
  <T> T get(ConfigOption<T> option, String key) {
    T byDefault = option.defaultValue();
    Optional<?> value =
        byDefault instanceof Boolean
            ? flag(key)
            : byDefault instanceof Duration ? duration(key) : text(key);
    return value.isPresent() ? (T) byDefault.getClass().cast(value.get()) : byDefault;
  }

  Optional<String> text(String key) {
    return Optional.ofNullable(values.get(PREFIX + written(key)));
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
      throw new SpecException("Option '" + PREFIX + written(key) + "': " + e.getMessage(), e);
    } catch (RuntimeException e) {
      throw new SpecException(
          "Option '%s%s' is %s, but must be %s."
              .formatted(PREFIX, written(key), quote(value.orElse("")), expected),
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

  /** A whole number of at least {@code least}. */
  Optional<Integer> number(String key, int least) {
    return parsed(
        key,
        "a whole number from " + least + " to " + Integer.MAX_VALUE,
        value -> Optional.of(Integer.valueOf(value.strip())).filter(n -> n >= least).orElseThrow());
  }

  Optional<Duration> duration(String key) {
    return parsed(
        key,
        "a duration of at least 1 ms, such as '10 s'",
        value ->
            Optional.of(TimeUtils.parseDuration(value))
                .filter(d -> d.toMillis() > 0)
                .orElseThrow());
  }

  /** A list with commas between its items, of which none is empty. */
  Optional<List<String>> list(String key, String items) {
    return parsed(
        key,
        "one or more " + items + ", with commas between them",
        value -> {
          List<String> list = Arrays.stream(value.split(",", -1)).map(String::strip).toList();
          if (list.contains("")) {
            throw new IllegalArgumentException("an empty item");
          }
          return list;
        });
  }

  /** Those of {@code key}, {@code key.2}, {@code key.3}, ... that are set, in numeric order. */
  List<String> numberedKeys(String key) {
    Map<Integer, String> keys = new TreeMap<>();
    text(key).ifPresent(value -> keys.put(1, key));

    for (String numbered : keysStartingWith(key + ".")) {
      String number = numbered.substring(key.length() + 1);
      if (number.matches(ValidKeys.NUMBER)) {
        if (keys.put(Integer.valueOf(number), numbered) != null) {
          throw contradiction(written(key), written(numbered), "both are the first of the list");
        }
      }
    }
    return List.copyOf(keys.values());
  }

  /** These options, and the others where these do not set a key. */
  Options orElse(Map<String, String> othersWithoutPrefix) {
    Map<String, String> all = new TreeMap<>(values);
    othersWithoutPrefix.forEach((key, value) -> all.putIfAbsent(PREFIX + key, value));
    return new Options(all);
  }

  static SpecException contradiction(String key, String otherKey, String why) {
    return new SpecException(
        "Options %s and %s contradict each other: %s."
            .formatted(quote(PREFIX + key), quote(PREFIX + otherKey), why));
  }

  /** The keys that are set and begin with {@code start}, in alphabetical order. */
  List<String> keysStartingWith(String start) {
    return values.keySet().stream()
        .filter(key -> key.startsWith(PREFIX + written(start)))
        .map(key -> key.substring(PREFIX.length() + scope.length()))
        .toList();
  }

  /** Fails on the first key that is not in the catalogue. */
  void refuseUnknownKeys() {
    ValidKeys.check(values.keySet());
  }
}
