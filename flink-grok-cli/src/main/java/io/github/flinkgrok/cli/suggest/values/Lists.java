package io.github.flinkgrok.cli.suggest.values;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Small helpers for lists. */
public final class Lists {
  private Lists() {}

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

  /** At most {@code limit} items from all over the list, in order. */
  public static <T> List<T> spread(List<T> items, int limit) {
    if (items.size() <= limit) {
      return items;
    }
    // The offset varies, so that a log with a period does not show the same phase every time.
    int stride = items.size() / limit;
    return IntStream.range(0, limit)
        .mapToObj(i -> items.get((int) ((long) i * items.size() / limit) + i / 7 % stride))
        .toList();
  }
}
