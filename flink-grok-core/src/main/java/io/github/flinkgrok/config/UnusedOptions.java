package io.github.flinkgrok.config;

import io.github.flinkgrok.breaker.settings.BreakerSettings;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.parse.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.annotation.Internal;

/** Refuses the options that a table's columns leave without effect. */
@Internal
public final class UnusedOptions {
  private UnusedOptions() {}

  /** Fails on {@code map-fields} where it has nothing to choose from. */
  public static void refuseMapFields(ResolvedSpec spec, Plan plan) {
    if (!plan.mapsFields() && new Options(spec.options()).text("map-fields").isPresent()) {
      throw new SpecException(
          "Option 'grok.map-fields' has no effect: it chooses derived columns and the entries of"
              + " _fields, and there are neither. Declare the column _fields MAP<STRING, STRING>,"
              + " or remove the option.");
    }
  }

  /** Fails on an option about {@code _time} where neither a column nor the breaker uses it. */
  public static void refuseTimeSearch(ResolvedSpec spec, Plan plan) {
    List<String> keys = timeSearchKeys(new Options(spec.options()), spec.breaker().rule().cut());
    if (!plan.findsTime() && !keys.isEmpty()) {
      String key = keys.get(0);
      String instead =
          key.startsWith("time.format") || key.equals("time.source")
              ? "set 'grok.fields.<column>.%s' for another column"
                  .formatted(key.substring("time.".length()))
              : "remove the option";
      throw new SpecException(
          ("Option 'grok.%s' has no effect: it says how the reserved column _time is found, and"
                  + " none is. Declare _time TIMESTAMP_LTZ(3), or %s.")
              .formatted(key, instead));
    }
  }

  /** The keys about {@code _time} that are set, except those that the breaker itself uses. */
  private static List<String> timeSearchKeys(Options options, BreakerSettings cut) {
    List<String> keys = new ArrayList<>();
    if (!(cut instanceof BreakerSettings.Timestamp)) {
      keys.addAll(options.numberedKeys("time.format"));
      keys.addAll(List.of("time.anchor", "time.scan-bytes"));
    }
    keys.addAll(List.of("time.source", "time.earliest", "time.latest"));
    // Without extract-all, the time field is still extracted, so the option has an effect.
    if (!(cut instanceof BreakerSettings.JsonArray array && !array.extractAll())) {
      keys.add("breaker.time-field");
    }
    return keys.stream().filter(key -> options.text(key).isPresent()).toList();
  }
}
