package io.github.flinkgrok.files;

import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.Parser;
import io.github.flinkgrok.parse.Plan;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.MetricGroup;
import org.jspecify.annotations.Nullable;

/**
 * The metrics of one subtask's parsing, in the group {@code grok}: {@code events}, {@code
 * reason.<reason>.rejects}, {@code pattern.<n>.hits} and {@code handOvers}. One thread may count at
 * a time.
 */
public final class ParserMetrics {
  private final Counter events;
  private final Map<Reason, Counter> rejects = new EnumMap<>(Reason.class);
  private final Counter[] hits;

  private volatile @Nullable Parser watched;

  public ParserMetrics(MetricGroup subtask, Plan plan) {
    MetricGroup group = subtask.addGroup("grok");
    events = group.counter("events");
    for (Reason reason : Reason.values()) {
      rejects.put(reason, group.addGroup("reason", reason.label()).counter("rejects"));
    }
    hits = new Counter[plan.expressionSpecs().size()];
    for (int i = 0; i < hits.length; i++) {
      hits[i] = group.addGroup("pattern", String.valueOf(i + 1)).counter("hits");
    }
    group.gauge("handOvers", (Gauge<Long>) this::handOvers);
  }

  /**
   * Counts an event that has just been through {@link Parser#parse}.
   *
   * @param reject what that returned
   */
  public void parsed(Parser parser, @Nullable Reject reject) {
    if (parser != watched) {
      watched = parser;
    }
    if (parser.matchedExpression() > 0) {
      hits[parser.matchedExpression() - 1].inc();
    }
    if (reject == null) {
      events.inc();
    } else {
      rejected(reject);
    }
  }

  /** Counts a breaker's reject, which never reaches the parser. */
  public void rejected(Reject reject) {
    events.inc();
    Objects.requireNonNull(rejects.get(reject.reason())).inc();
  }

  /** Summed when a reporter asks, because it takes a step for each expression. */
  private long handOvers() {
    Parser parser = watched;
    return parser == null ? 0 : parser.handOvers();
  }
}
