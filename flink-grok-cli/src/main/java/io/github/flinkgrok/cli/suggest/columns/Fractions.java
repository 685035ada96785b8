package io.github.flinkgrok.cli.suggest.columns;

import static java.util.Comparator.comparingInt;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells a fraction of a second from a count of milliseconds without its leading zeros, which no
 * time format reads: the 5 of {@code 12:00:01:5} is not 500 ms.
 */
final class Fractions {
  private static final Pattern AFTER_SECONDS =
      Pattern.compile("(?<![\\d:])\\d\\d?:\\d\\d?:\\d\\d?([.,:]\\d+)(?![\\d:])");

  private Fractions() {}

  /** What follows the seconds, as {@code .25} does, in the times that have it. */
  static List<String> endings(List<String> times) {
    return times.stream()
        .map(AFTER_SECONDS::matcher)
        .filter(Matcher::find)
        .map(found -> found.group(1))
        .toList();
  }

  /** The shortest ending, with its mark, if the times may end in such a count. */
  static Optional<String> unpadded(List<String> times) {
    List<String> endings = endings(times);
    return endings.stream()
        .min(comparingInt(String::length))
        .filter(shortest -> mayBeCounts(shortest, endings));
  }

  private static boolean mayBeCounts(String shortest, List<String> endings) {
    boolean varies = endings.stream().anyMatch(each -> each.length() > shortest.length());
    if (shortest.startsWith(":")) {
      return varies || shortest.length() < ":000".length();
    }
    // Java writes a fraction in threes of digits, and no count has a leading zero.
    if (!varies
        || endings.stream().allMatch(each -> each.matches(".(?:\\d{3})+"))
        || endings.stream().anyMatch(each -> each.matches(".0\\d+"))) {
      return false;
    }
    // Fractions vary in length because their last zeros are dropped. A comma may end the time.
    return shortest.startsWith(",") || endings.stream().anyMatch(each -> each.matches(".\\d+0"));
  }
}
