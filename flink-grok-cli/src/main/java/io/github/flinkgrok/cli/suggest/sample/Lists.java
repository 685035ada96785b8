package io.github.flinkgrok.cli.suggest.sample;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The few statistics that inference votes with. */
public final class Lists {
  private Lists() {}

  /** From 0 to 1; of nothing, 0. */
  public static <T> double share(List<T> items, Predicate<T> test) {
    return (double) items.stream().filter(test).count() / Math.max(1, items.size());
  }

  public static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  public static <T> List<T> column(List<List<T>> rows, int index) {
    return rows.stream().map(row -> row.get(index)).toList();
  }

  /** The distinct items, the most frequent first. */
  public static <T> List<T> byFrequency(Stream<T> items) {
    return items
        .collect(groupingBy(item -> item, LinkedHashMap::new, counting()))
        .entrySet()
        .stream()
        .sorted(Map.Entry.<T, Long>comparingByValue().reversed())
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Up to so many items from all over the list, in order. */
  public static <T> List<T> spread(List<T> items, int most) {
    if (items.size() <= most) {
      return items;
    }
    // The offset varies, so that a log with a period does not show the same phase every time.
    int stride = items.size() / most;
    return IntStream.range(0, most)
        .mapToObj(i -> items.get((int) ((long) i * items.size() / most) + i / 7 % stride))
        .toList();
  }
}
