package io.github.flinkgrok.parse;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.grok.Explainer;
import io.github.flinkgrok.grok.Explanation;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.parse.extract.StepRunner;
import io.github.flinkgrok.parse.plan.StepSpec;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps what a step's expressions last failed to match, which a reject's text need not be. */
final class LastMiss {
  private record Miss(Reject reject, StepSpec step, String subject) {}

  private @Nullable Miss last;

  void set(Reject reject, StepRunner step, Event event) {
    String subject = step.spec().source() == null ? reject.text() : step.subject(event);
    last =
        subject == null || step.spec().parser() != null
            ? null
            : new Miss(reject, step.spec(), subject);
  }

  /** A sentence on why no expression matched, worked out on demand; empty for any other reject. */
  @SuppressWarnings("ReferenceEquality") // It is the same object, and its text may be long.
  Supplier<String> diagnosis(Reject reject) {
    Miss miss = last;
    return miss == null || miss.reject() != reject ? () -> "" : () -> explain(miss);
  }

  private static String explain(Miss miss) {
    String field = miss.step().source();
    String where = field == null ? "" : " in the field " + quote(field);
    List<ExpressionSpec> expressions = miss.step().expressions().specs();
    Explanation nearest = new Explainer(expressions).explain(miss.subject());
    return expressions.size() > 1
        ? " Expression %s comes nearest%s: %s."
            .formatted(nearest.expression(), where, nearest.summary())
        : " Why%s: %s.".formatted(where, nearest.summary());
  }
}
