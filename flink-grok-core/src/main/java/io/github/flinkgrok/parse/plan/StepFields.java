package io.github.flinkgrok.parse.plan;

import io.github.flinkgrok.parse.parsers.ParserSettings;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;

/** The fields that one step can set. */
@Internal
public record StepFields(StepSpec spec, List<ExpressionFields> expressions) {
  /** Fails if the expressions' groups contradict each other or the options. */
  static List<StepFields> of(ExtractionSpec extraction) {
    return extraction.steps().stream()
        .map(step -> new StepFields(step, ExpressionFields.of(step)))
        .toList();
  }

  /** Those that are known at planning, in order of appearance, without {@code field_n}. */
  Stream<String> names() {
    return Stream.of(
            spec.set().keySet().stream(),
            expressions.stream().flatMap(each -> each.names().stream()),
            Stream.ofNullable(spec.parser())
                .flatMap(parser -> parser.knownFields().stream())
                .map(name -> spec.prefix() + name),
            Stream.ofNullable(spec.outcome()))
        .flatMap(names -> names);
  }

  boolean hasPairs() {
    return expressions.stream().anyMatch(each -> !each.pairs().isEmpty());
  }

  /** Whether it takes names from the event. */
  boolean isOpen() {
    ParserSettings parser = spec.parser();
    return parser == null ? hasPairs() : parser.setsOtherFields();
  }

  /** Whether an event could give it this name, in any letter case. */
  boolean maySetAtRunTime(String name) {
    String folded = FieldCatalog.fold(name);
    String prefix = FieldCatalog.fold(spec.prefix());
    ParserSettings parser = spec.parser();
    return isOpen()
        && folded.startsWith(prefix)
        && (parser == null || parser.maySet(folded.substring(prefix.length())));
  }
}
