package io.github.flinkgrok.config;

import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.parse.plan.Binding;
import io.github.flinkgrok.parse.plan.ColumnOptions;
import io.github.flinkgrok.parse.plan.ExtractionSpec;
import io.github.flinkgrok.parse.plan.ParseSpec;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.parse.plan.RejectPolicy;
import io.github.flinkgrok.parse.plan.TimeSpec;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.flink.annotation.Internal;

/** What a {@link GrokSpec} means: its options read and checked, with its pattern files loaded. */
@Internal
public final class ResolvedSpec implements Serializable {
  private static final long serialVersionUID = 1L;

  private final BreakerSpec breaker;
  private final ParseSpec parsing;
  private final Map<String, String> options;
  private final PatternLibrary library;

  private ResolvedSpec(Options options, BreakerType defaultBreaker, PatternLibrary library) {
    this.library = library;
    this.options = options.all();

    ExtractionSpec extraction = ExtractionOptions.read(options, library);
    breaker = BreakerOptions.read(options, defaultBreaker, library);
    TimeSpec time = TimeOptions.read(options, breaker.timings());
    Map<String, ColumnOptions> columns = FieldOptions.read(options, time);
    RejectPolicy rejects =
        new RejectPolicy(
            options.number(OptionCatalog.MAX_ERRORS.key(), -1).orElse(null),
            options.duration(OptionCatalog.MAX_ERRORS_INTERVAL.key()).orElse(null));

    parsing =
        new ParseSpec(
            extraction,
            columns,
            options.text(OptionCatalog.NULL_IF.key()).orElse(null),
            FieldOptions.marks(options),
            time,
            rejects,
            breaker.givesFields(),
            breaker.runtimeFields());
  }

  public static ResolvedSpec of(GrokSpec spec) {
    return spec.resolved;
  }

  /**
   * Reads options whose keys begin with {@code grok.}.
   *
   * @param defaultBreaker the breaker if the options name none
   * @throws SpecException if a key is unknown, a value is bad, or two options contradict each other
   */
  public static ResolvedSpec fromOptions(Map<String, String> options, BreakerType defaultBreaker) {
    Options all = new Options(options);
    all.refuseUnknownKeys();
    return new ResolvedSpec(all, defaultBreaker, ExtractionOptions.library(all));
  }

  /** A spec of other options with this one's patterns, whose files are not read again. */
  public ResolvedSpec withOptions(Map<String, String> others, BreakerType defaultBreaker) {
    return new ResolvedSpec(new Options(others), defaultBreaker, library);
  }

  /** The built-in patterns, and those of the options and their files. */
  public PatternLibrary library() {
    return library;
  }

  /** The options that it was made of. */
  public Map<String, String> options() {
    return options;
  }

  /** How bytes become events. */
  public BreakerSpec breaker() {
    return breaker;
  }

  /** How the events of a breaker become rows. It need not be this spec's own. */
  public ParseSpec parsingAfter(BreakerSpec other) {
    return parsingAfter(List.of(other));
  }

  /** The same for a stream that unites the events of several breakers. */
  public ParseSpec parsingAfter(List<BreakerSpec> breakers) {
    return new ParseSpec(
        parsing.extraction(),
        parsing.columns(),
        parsing.nullIf(),
        parsing.marks(),
        TimeOptions.read(
            new Options(options),
            breakers.stream().flatMap(each -> each.timings().stream()).toList()),
        parsing.rejects(),
        breakers.stream().anyMatch(BreakerSpec::givesFields),
        breakers.stream().flatMap(each -> each.runtimeFields().stream()).distinct().toList());
  }

  /**
   * Plans how events become rows of the binding's columns.
   *
   * @throws SpecException if a column cannot be filled, or an option has no effect on them
   */
  public Plan bind(Binding binding) {
    Plan plan = parsing.bind(binding);
    UnusedOptions.refuseMapFields(this, plan);
    UnusedOptions.refuseTimeSearch(this, plan);
    return plan;
  }
}
