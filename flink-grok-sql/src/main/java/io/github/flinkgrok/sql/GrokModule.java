package io.github.flinkgrok.sql;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.flink.annotation.PublicEvolving;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.module.Module;

/** The functions that {@code LOAD MODULE grok} brings. */
@PublicEvolving
public final class GrokModule implements Module {
  public static final String NAME = "grok";

  private static final Map<String, Supplier<FunctionDefinition>> FUNCTIONS =
      Map.of(
          "GROK",
          GrokFunction::new,
          "GROK_REGEX",
          GrokRegexFunction::new,
          "GROK_EVENTS",
          GrokEventsFunction::new,
          "GROK_EXPLAIN",
          GrokExplainFunction::new,
          "GROK_FIELDS",
          GrokFieldsFunction::new);

  @Override
  public Set<String> listFunctions() {
    return FUNCTIONS.keySet();
  }

  @Override
  public Optional<FunctionDefinition> getFunctionDefinition(String name) {
    return Optional.ofNullable(FUNCTIONS.get(name.toUpperCase(Locale.ROOT))).map(Supplier::get);
  }
}
