package io.github.flinkgrok.row;

import io.github.flinkgrok.parse.Parser;
import io.github.flinkgrok.parse.extract.StepRunner;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;

/**
 * The counters {@code step.<n>.hits}, {@code .misses} and {@code .skips} of one step, and {@code
 * step.<n>.pattern.<k>.hits} if it has a list of expressions.
 */
final class StepMetrics {
  private final StepRunner step;
  private final Counter hits;
  private final Counter misses;
  private final Counter skips;
  private final Counter[] hitsByExpression;

  private StepMetrics(MetricGroup grok, StepRunner step) {
    this.step = step;
    MetricGroup group = grok.addGroup("step", String.valueOf(step.spec().number()));
    hits = group.counter("hits");
    misses = group.counter("misses");
    skips = group.counter("skips");
    int expressions = step.spec().expressions().specs().size();
    hitsByExpression = new Counter[expressions > 1 ? expressions : 0];
    Arrays.setAll(
        hitsByExpression, i -> group.addGroup("pattern", String.valueOf(i + 1)).counter("hits"));
  }

  /** None for a spec that only matches expressions, whose {@code pattern.<n>.hits} say it all. */
  static StepMetrics[] of(MetricGroup grok, Parser parser) {
    List<StepRunner> steps = parser.steps();
    return steps.size() == 1 && steps.get(0).spec().isPlainMatch()
        ? new StepMetrics[0]
        : steps.stream().map(step -> new StepMetrics(grok, step)).toArray(StepMetrics[]::new);
  }

  /** Counts the event that has just been parsed. */
  void count() {
    switch (step.result()) {
      case HIT -> {
        hits.inc();
        if (hitsByExpression.length > 0) {
          hitsByExpression[step.matchedExpression() - 1].inc();
        }
      }
      case MISS -> misses.inc();
      case SKIPPED -> skips.inc();
      case NOT_REACHED -> {}
    }
  }
}
