package io.github.flinkgrok.cli.suggest.text;

import io.github.flinkgrok.cli.suggest.sample.Grok;
import io.github.flinkgrok.cli.suggest.sample.Lists;
import io.github.flinkgrok.cli.suggest.sample.TimeShape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Writes the grok for some times: a library token where there is one. */
final class TimePattern {
  private static final List<String> TOKENS =
      List.of(
          "%{TIMESTAMP_ISO8601}",
          "%{TIMESTAMP_ISO8601} %{TZ}",
          "%{TIMESTAMP_ISO8601} %{ISO8601_TIMEZONE}",
          "%{HTTPDATE}",
          "%{SYSLOGTIMESTAMP}",
          "%{HTTPDERROR_DATE}",
          "%{DATESTAMP_RFC2822}",
          "%{DATESTAMP_OTHER}");
  private static final int MOST_SHAPES = 3;

  private TimePattern() {}

  static Piece of(List<String> times) {
    List<TimeShape> shapes = times.stream().flatMap(t -> TimeShape.at(t, 0).stream()).toList();
    String role = Lists.byFrequency(shapes.stream().map(TimeShape::kind)).get(0).fieldName();
    List<String> own = Lists.byFrequency(shapes.stream().map(TimeShape::grok));
    List<String> candidates =
        Stream.of(
                TOKENS.stream(),
                own.stream().limit(2 * MOST_SHAPES),
                own.stream().limit(1).map(TimePattern::loosened))
            .flatMap(each -> each)
            .toList();

    List<String> chosen = new ArrayList<>();
    for (List<String> left = times; !left.isEmpty() && chosen.size() < MOST_SHAPES; ) {
      String best = own.get(0);
      List<String> bestLeft = left;
      for (String grok : candidates) {
        if (!bestLeft.isEmpty()) {
          List<String> misses =
              left.stream().filter(Predicate.not(Grok.matchesWhole(grok))).toList();
          best = misses.size() < bestLeft.size() ? grok : best;
          bestLeft = misses.size() < bestLeft.size() ? misses : bestLeft;
        }
      }
      if (bestLeft.size() == left.size()) {
        break;
      }
      chosen.add(best);
      left = bestLeft;
    }
    return Piece.group(role, chosen.isEmpty() ? own.get(0) : String.join("|", chosen));
  }

  /** For names in capitals, and for numbers that the column will explain better than a miss. */
  private static String loosened(String grok) {
    return grok.replace("%{MONTH}", "%{WORD}").replaceAll("%\\{MONTH(?:NUM|DAY)}", "\\\\d+");
  }
}
