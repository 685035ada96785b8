package io.github.flinkgrok.cli.suggest;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Options by their full keys, in the order in which they are printed. Immutable. */
record Options(Map<String, String> map) {
  static final Options NONE = new Options(Map.of());

  /** Keys are given without {@code grok.}. */
  Options with(String key, String value) {
    return and(new Options(Map.of("grok." + key, value)));
  }

  /** Sets {@code key}, {@code key.2} and so on. */
  Options withList(String key, List<String> values) {
    Options all = this;
    for (int i = 0; i < values.size(); i++) {
      all = all.with(i == 0 ? key : key + "." + (i + 1), values.get(i));
    }
    return all;
  }

  Options and(Options more) {
    Map<String, String> all = new LinkedHashMap<>(map);
    all.putAll(more.map);
    return new Options(Collections.unmodifiableMap(all));
  }

  /** Empty if it is not set. */
  String get(String key) {
    return map.getOrDefault("grok." + key, "");
  }
}
