package io.github.flinkgrok.cli.suggest.columns;

import static java.util.Comparator.comparingInt;

import io.github.flinkgrok.cli.suggest.sample.TimeShape;
import java.util.List;
import java.util.Optional;

/**
 * Tells a fraction of a second from a count of milliseconds without its leading zeros, which no
 * time format reads: the 5 of {@code 12:00:01:5} is not 500 ms.
 */
final class Fractions {
  private Fractions() {}

  /** The shortest ending, with its mark, if the times may end in such a count. */
  static Optional<String> unpadded(List<TimeShape> times) {
    List<String> endings =
        times.stream().map(TimeShape::fraction).filter(each -> !each.isEmpty()).toList();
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
