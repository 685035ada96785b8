package io.github.flinkgrok.cli.suggest.sample;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Options by their full keys, in the order in which they are printed. Immutable. */
public record SuggestedOptions(Map<String, String> map) {
  public static final SuggestedOptions NONE = new SuggestedOptions(Map.of());

  /** Keys are given without {@code grok.}. */
  public SuggestedOptions with(String key, String value) {
    return and(new SuggestedOptions(Map.of("grok." + key, value)));
  }

  /** Sets {@code key}, {@code key.2} and so on. */
  public SuggestedOptions withList(String key, List<String> values) {
    SuggestedOptions all = this;
    for (int i = 0; i < values.size(); i++) {
      all = all.with(i == 0 ? key : key + "." + (i + 1), values.get(i));
    }
    return all;
  }

  public SuggestedOptions and(SuggestedOptions more) {
    Map<String, String> all = new LinkedHashMap<>(map);
    all.putAll(more.map);
    return new SuggestedOptions(Collections.unmodifiableMap(all));
  }

  /** Empty if it is not set. */
  public String get(String key) {
    return map.getOrDefault("grok." + key, "");
  }
}
