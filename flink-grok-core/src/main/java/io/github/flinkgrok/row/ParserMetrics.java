package io.github.flinkgrok.row;

import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.Parser;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.SimpleCounter;
import org.apache.flink.metrics.groups.SourceReaderMetricGroup;
import org.jspecify.annotations.Nullable;

/**
 * The metrics of one subtask's parsing, in the group {@code grok}: {@code events}, {@code
 * reason.<reason>.rejects}, {@code pattern.<n>.hits}, {@code warnings}, {@code handOvers} and the
 * {@link StepMetrics}. One thread may count at a time.
 */
final class ParserMetrics {
  private final Counter events;
  private final Map<Reason, Counter> rejects = new EnumMap<>(Reason.class);
  private final Counter[] hits;
  private final StepMetrics[] steps;
  private final Counter warnings;

  private final Parser parser;

  /** Flink's standard count, which only a source has. */
  private final Counter errors;

  ParserMetrics(MetricGroup subtask, Parser parser) {
    this.parser = parser;
    errors =
        subtask instanceof SourceReaderMetricGroup source
            ? source.getNumRecordsInErrorsCounter()
            : new SimpleCounter();
    MetricGroup group = subtask.addGroup("grok");
    events = group.counter("events");
    for (Reason reason : Reason.values()) {
      rejects.put(reason, group.addGroup("reason", reason.label()).counter("rejects"));
    }
    hits = new Counter[parser.plan().expressionSpecs().size()];
    for (int i = 0; i < hits.length; i++) {
      hits[i] = group.addGroup("pattern", String.valueOf(i + 1)).counter("hits");
    }
    steps = StepMetrics.of(group, parser);
    warnings = group.counter("warnings");
    group.gauge("handOvers", (Gauge<Long>) parser::handOvers);
  }

  /**
   * Counts an event that has just been through {@link Parser#parse}.
   *
   * @param reject what that returned
   */
  void parsed(@Nullable Reject reject) {
    if (parser.matchedExpression() > 0) {
      hits[parser.matchedExpression() - 1].inc();
    }
    for (StepMetrics step : steps) {
      step.count();
    }
    if (reject == null) {
      events.inc();
      if (parser.warnings() > 0) {
        warnings.inc(parser.warnings());
      }
    } else {
      rejected(reject);
    }
  }

  /** Counts a breaker's reject, which never reaches the parser. */
  void rejected(Reject reject) {
    errors.inc();
    events.inc();
    Objects.requireNonNull(rejects.get(reject.reason())).inc();
  }
}
