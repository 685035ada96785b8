package io.github.flinkgrok.parse;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.plan.FieldRef;
import io.github.flinkgrok.parse.plan.Plan;
import java.util.function.Supplier;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** Keeps what the expressions last failed to match, which a reject's text need not be. */
@Internal
public final class LastMiss {
  private final Plan plan;
  private @Nullable Reject reject;
  private @Nullable String subject;

  LastMiss(Plan plan) {
    this.plan = plan;
  }

  /**
   * @param subject the text that they read; null if the event lacks it
   */
  void set(Reject reject, @Nullable String subject) {
    this.reject = reject;
    this.subject = subject;
  }

  /** A sentence on why no expression matched, worked out on demand; empty for any other reject. */
  @SuppressWarnings("ReferenceEquality") // It is the very object, and its text may be long.
  Supplier<String> diagnosis(Reject of) {
    String text = of == reject ? subject : null;
    return () -> text == null ? "" : explain(text);
  }

  private String explain(String text) {
    FieldRef field = plan.inputs.text();
    String where = field == null ? "" : " in the field " + quote(field.field());
    String sentence =
        plan.expressionSpecs().size() > 1
            ? " Expression %s comes nearest%s: %s."
            : " Why%2$s: %3$s.";
    return plan.newExplainer()
        .map(explainer -> explainer.explain(text))
        .map(miss -> sentence.formatted(miss.expression(), where, miss.summary()))
        .orElse("");
  }
}
