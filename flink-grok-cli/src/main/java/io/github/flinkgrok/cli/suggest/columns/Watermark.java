package io.github.flinkgrok.cli.suggest.columns;

import java.util.List;

/**
 * A watermark whose delay covers the sample's disorder.
 *
 * @param lateEvents how many of the sample's events it would not wait for
 */
public record Watermark(String column, int seconds, long lateEvents) {
  private static final List<Integer> DELAYS = List.of(5, 30, 60, 300, 900, 3600);

  public static Watermark of(String column, List<Long> epochMillis) {
    return DELAYS.stream()
        .map(seconds -> trial(column, seconds, epochMillis))
        .filter(watermark -> watermark.lateEvents == 0)
        .findFirst()
        // Disorder of over an hour comes from joined files or a reset clock; do not wait for it.
        .orElseGet(() -> trial(column, DELAYS.get(0), epochMillis));
  }

  private static Watermark trial(String column, int seconds, List<Long> epochMillis) {
    long latest = Long.MIN_VALUE;
    long late = 0;
    for (long time : epochMillis) {
      latest = Math.max(latest, time);
      late += latest - time >= seconds * 1000L ? 1 : 0;
    }
    return new Watermark(column, seconds, late);
  }
}
