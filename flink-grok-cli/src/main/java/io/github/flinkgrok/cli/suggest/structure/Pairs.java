package io.github.flinkgrok.cli.suggest.structure;

import io.github.flinkgrok.cli.suggest.sample.Grok;
import io.github.flinkgrok.cli.suggest.sample.Lists;
import io.github.flinkgrok.cli.suggest.sample.LogFormat;
import io.github.flinkgrok.cli.suggest.sample.SuggestedOptions;
import io.github.flinkgrok.cli.suggest.sample.TimeShape;
import java.util.List;
import java.util.Optional;

/** Recognises lines of nothing but {@code key=value}, with spaces or commas between the pairs. */
final class Pairs {
  private static final String KEY = "[\\w.@/-]+";
  private static final String QUOTED = "(?:[^\"\\\\]|\\\\.)*";

  /** What {@code max-exec} is unless it is set. Further pairs would be left out. */
  private static final int USUAL_MOST = 100;

  private Pairs() {}

  static Optional<LogFormat> find(SuggestedOptions base, List<String> lines) {
    if (Lists.share(Lists.spread(lines, 100), Pairs::hidesTime) >= 0.9) {
      return Optional.empty();
    }
    return divided(base, lines, ",\\s+", "\\S*?(?=,\\s|\\s|\\z)")
        .or(() -> divided(base, lines, "\\s+", "\\S*"));
  }

  private static Optional<LogFormat> divided(
      SuggestedOptions base, List<String> lines, String gap, String bare) {
    String pair = KEY + "=(?:\"" + QUOTED + "\"|[^\\s\"]*)";
    if (Lists.share(lines, Grok.matchesWhole(" *" + pair + "(?:" + gap + pair + ")+ *")) < 0.9) {
      return Optional.empty();
    }
    // Each match starts where the last ended, and the first only in a line of nothing but pairs.
    // A search would take a pair out of any line, and drop the words around it.
    String onlyPairs = "(?:" + KEY + "=(?>\"" + QUOTED + "\",?|\\S*)\\s*)+\\z";
    String pattern =
        "(?:\\A\\s*(?=%s)|\\G(?!\\A)\"?,?\\s*)(?<_NAME_0>%s)=\"?(?<_VALUE_0>(?<=\")%s|%s)"
            .formatted(onlyPairs, KEY, QUOTED, bare);
    SuggestedOptions options = base.with("pattern", pattern).with("field-name-template", "${name}");
    long most =
        lines.stream().mapToLong(l -> l.chars().filter(c -> c == '=').count()).max().orElse(0);
    return Optional.of(
        LogFormat.keyed(
                "Pairs of key=value",
                most > USUAL_MOST / 2
                    ? options.with("max-exec", String.valueOf(most * 10))
                    : options)
            .withDecimalPoints(true));
  }

  /** Whether the line's time is only a part of a value, where no column could take it. */
  private static boolean hidesTime(String line) {
    int at = TimeShape.find(line, 60);
    return at > 0 && "=\" ".indexOf(line.charAt(at - 1)) < 0;
  }
}
