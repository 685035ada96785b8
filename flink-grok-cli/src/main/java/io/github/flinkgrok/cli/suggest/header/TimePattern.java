package io.github.flinkgrok.cli.suggest.header;

import io.github.flinkgrok.cli.suggest.values.Grok;
import io.github.flinkgrok.cli.suggest.values.KnownTimes;
import io.github.flinkgrok.cli.suggest.values.Lists;
import io.github.flinkgrok.cli.suggest.values.Share;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes the grok for some times: a library token, or else the shapes of their text. */
final class TimePattern {
  private static final List<String> TOKENS =
      List.of(
          "%{TIMESTAMP_ISO8601}",
          "%{TIMESTAMP_ISO8601} %{TZ}",
          "%{TIMESTAMP_ISO8601} %{ISO8601_TIMEZONE}",
          "%{HTTPDATE}",
          "%{SYSLOGTIMESTAMP}",
          "%{HTTPDERROR_DATE}");

  /** Each kind of run in a time, and the grok for it. */
  private record Run(Pattern regex, String grok) {
    Run(String regex, String grok) {
      this(Pattern.compile(regex), grok);
    }
  }

  private static final List<Run> RUNS =
      List.of(
          new Run("(?<=:.{2,14})(?:Z|[+-]\\d\\d:?\\d\\d)$", "%{ISO8601_TIMEZONE}"),
          new Run("\\d\\d?:\\d\\d:\\d\\d(?:[.,:]\\d+)?(?![:\\d])", "%{TIME}"),
          new Run("\\d+", "\\d+"),
          new Run("[A-Za-z]+", "[A-Za-z]+"),
          new Run(" +", " +"));

  private static final int MAX_SHAPES = 3;

  private TimePattern() {}

  static PatternPiece of(List<String> times) {
    String role = Lists.byFrequency(times.stream().map(KnownTimes::kindOf)).get(0).fieldName();
    for (String token : TOKENS) {
      if (Share.of(times, Grok.matchesWhole(token)).isNearlyAll()) {
        return PatternPiece.group(role, token);
      }
    }
    List<String> shapes =
        new ArrayList<>(
            Lists.byFrequency(times.stream().map(TimePattern::shape)).stream()
                .limit(MAX_SHAPES)
                .toList());
    // A shorter shape could match the start of a longer one.
    shapes.sort(Comparator.comparingInt(String::length).reversed());
    return PatternPiece.group(role, String.join("|", shapes));
  }

  private static String shape(String time) {
    StringBuilder grok = new StringBuilder();
    for (int at = 0; at < time.length(); ) {
      at = appendRun(time, at, grok);
    }
    return grok.toString();
  }

  /** Returns where the run ends. */
  private static int appendRun(String time, int start, StringBuilder grok) {
    for (Run run : RUNS) {
      Matcher found =
          run.regex.matcher(time).region(start, time.length()).useTransparentBounds(true);
      if (found.lookingAt()) {
        grok.append(run.grok);
        return found.end();
      }
    }
    grok.append(Grok.literal(time.substring(start, start + 1)));
    return start + 1;
  }
}
