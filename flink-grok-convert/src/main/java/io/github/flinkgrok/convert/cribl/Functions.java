package io.github.flinkgrok.convert.cribl;

import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.grok.Globs;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** What is known of Cribl's functions without translating them. */
final class Functions {
  static final Set<String> TRANSLATED =
      Set.of("grok", "regex_extract", "serde", "auto_timestamp", "eval", "rename", "mask", "drop");

  private Functions() {}

  /**
   * The fields that a function may set. Where that is not known, it may set any.
   *
   * @param exists the fields that an event may have when it reaches the function
   */
  static Predicate<String> maySet(String id, ConfigNode conf, Predicate<String> exists) {
    return switch (id) {
      case "drop", "regex_filter" -> name -> false;
      case "sampling", "dynamic_sampling" -> "sampled"::equals;
      case "suppress" -> name -> name.startsWith("suppress");
      case "mask" ->
          conf.list("flags").stream()
              .map(flag -> within(text(flag, "name", "").strip()))
              .reduce(exists.and(new Globs(Mask.globs(conf))::match), Predicate::or);
      case "numerify" -> exists.and(Predicate.not(new Globs(texts(conf, "ignoreFields"))::match));
      case "rename" -> renamed(conf);
      case "auto_timestamp" -> within(text(conf, "dstField", "_time"));
      case "serialize" -> within(text(conf, "dstField", "_raw"));
      case "serde" ->
          text(conf, "mode", "extract").equals("extract")
              ? conf.filled("dstField")
                  .map(field -> within(field.text()))
                  .orElse(name -> !name.equals("_raw"))
              : within(text(conf, "dstField", text(conf, "srcField", "_raw")));
      case "geoip" ->
          conf.list("additionalFields").stream()
              .map(field -> within(text(field, "extraOutField", "")))
              .reduce(within(text(conf, "outField", "geoip")), Predicate::or);
      case "lookup" ->
          conf.list("outFields").stream()
              .map(field -> within(text(field, "eventField", text(field, "lookupField", ""))))
              .reduce(Predicate::or)
              .orElse(name -> true)
              .or(name -> name.equals("_raw") && conf.flag("addToEvent", false));
      default -> name -> true;
    };
  }

  /** A rename with base fields works only within them. */
  private static Predicate<String> renamed(ConfigNode conf) {
    List<String> bases = texts(conf, "baseFields");
    if (bases.isEmpty() || !bases.stream().allMatch(base -> base.matches("[\\w.]+"))) {
      return name -> true;
    }
    return name -> bases.stream().anyMatch(base -> within(base).test(name));
  }

  /** Whether a key of an event can be a field of this name, which Cribl's own fields cannot. */
  static boolean canBeKey(String name) {
    return !name.startsWith("__") && !name.equals("cribl_breaker");
  }

  private static Predicate<String> within(String field) {
    return name -> name.equals(field) || name.startsWith(field + ".");
  }

  static String text(ConfigNode conf, String key, String unset) {
    return conf.filled(key).map(ConfigNode::text).orElse(unset);
  }

  static List<String> texts(ConfigNode conf, String key) {
    return conf.list(key).stream().map(ConfigNode::text).toList();
  }

  /** The name of a field, as a function's setting has it. */
  static String fieldName(ConfigNode setting) {
    String name = setting.text().strip();
    if (name.matches("(?s).*['\"`\\[].*")) {
      throw setting
          .line()
          .refuse(
              Messages.quote(name) + " has no translation",
              "Write the name without quotes or brackets, and a nested one with dots");
    }
    return name;
  }

  /**
   * The globs for a function's {@code keep} and {@code remove} together: the first that fits a name
   * decides, and one with {@code !} keeps it.
   */
  static List<String> removals(ConfigNode conf, List<String> remove) {
    List<String> globs = new ArrayList<>();
    for (ConfigNode keep : remove.isEmpty() ? List.<ConfigNode>of() : conf.list("keep")) {
      if (keep.text().startsWith("!")) {
        throw keep.line()
            .refuse("A negated term in 'keep' has no translation", "List what to keep");
      }
      globs.add("!" + keep.text());
    }
    globs.addAll(remove);
    return globs;
  }
}
