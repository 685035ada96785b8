package io.github.flinkgrok.cli.suggest.values;

import java.util.List;
import java.util.function.Predicate;

/**
 * How many of some items pass a test. Its methods are the only thresholds that inference votes by.
 */
public record Share(long hits, long total) {
  private static final int FEW = 3;

  public static <T> Share of(List<T> items, Predicate<T> test) {
    return new Share(items.stream().filter(test).count(), items.size());
  }

  public boolean isAll() {
    return hits > 0 && hits == total;
  }

  /** All but a few odd ones: 1%, and up to three more if they are at most a tenth. */
  public boolean isNearlyAll() {
    return hits > 0 && total - hits <= total / 100 + Math.min(FEW, total / 10);
  }

  public boolean isLarge() {
    return atLeast(90);
  }

  public boolean isMost() {
    return atLeast(60);
  }

  public boolean isHalf() {
    return atLeast(50);
  }

  public boolean isCommon() {
    return atLeast(20);
  }

  private boolean atLeast(int percent) {
    return hits > 0 && hits * 100 >= total * percent;
  }
}
