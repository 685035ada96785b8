package io.github.flinkgrok.breaker.json;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.breaker.settings.BreakerSettings;
import io.github.flinkgrok.grok.Globs;
import java.util.List;

/** Says which keys of the objects around an array are copied to its elements. */
final class ParentKeys {
  private record Choice(Globs glob, boolean copied) {
    static Choice of(String glob) {
      boolean excludes = glob.startsWith("!");
      return new Choice(new Globs(List.of(glob.substring(excludes ? 1 : 0))), !excludes);
    }
  }

  private final boolean flowLog;
  private final List<Choice> choices;

  ParentKeys(BreakerSettings.JsonArray settings) {
    flowLog = settings.type() == BreakerType.AZURE_VNET_FLOW;
    choices = settings.parentFields().stream().map(Choice::of).toList();
  }

  boolean copies(String key, boolean topLevel, boolean container) {
    if (flowLog) {
      return !topLevel && !container;
    }
    for (Choice choice : choices) {
      if (choice.glob.match(key)) {
        return topLevel && choice.copied;
      }
    }
    return false;
  }
}
