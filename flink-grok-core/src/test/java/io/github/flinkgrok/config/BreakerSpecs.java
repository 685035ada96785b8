package io.github.flinkgrok.config;

import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.breaker.BreakerType;
import java.util.HashMap;
import java.util.Map;

/** Breakers for tests, made from options as a user writes them. */
public final class BreakerSpecs {
  private BreakerSpecs() {}

  /** Each option is {@code key=value}, without {@code grok.}. */
  public static BreakerSpec spec(String... options) {
    Map<String, String> values = new HashMap<>();
    for (String option : options) {
      int equals = option.indexOf('=');
      values.put(Options.PREFIX + option.substring(0, equals), option.substring(equals + 1));
    }
    return ResolvedSpec.fromOptions(values, BreakerType.LINE).breaker();
  }
}
