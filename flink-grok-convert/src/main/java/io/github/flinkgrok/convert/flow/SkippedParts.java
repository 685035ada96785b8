package io.github.flinkgrok.convert.flow;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The parts that have no translation, and the fields whose values are unknown because of them. */
final class SkippedParts {
  /** A part, with the fields that it may set of the events that reach it. */
  private record Part(Line line, Predicate<String> maySet, Guard guard, Set<String> setSince) {}

  private final List<Part> parts = new ArrayList<>();

  void add(Line line, Predicate<String> maySet, Guard guard) {
    parts.add(new Part(line, maySet, guard, new HashSet<>()));
  }

  boolean isEmpty() {
    return parts.isEmpty();
  }

  /** Says that a field's value is known again for the events that satisfy the guard. */
  void known(String name, Guard guard) {
    parts.stream()
        .filter(part -> part.guard.excludes(Guard.not(guard)))
        .forEach(part -> part.setSince.add(name));
  }

  /** The place of a part that may have set the field. */
  Optional<Line> setter(String name, Guard guard) {
    return parts.stream()
        .filter(part -> part.maySet.test(name) && !part.setSince.contains(name))
        .filter(part -> !guard.excludes(part.guard))
        .map(Part::line)
        .findFirst();
  }

  static SpecException refusal(Line reader, String field, Line setter) {
    return reader.refuse(
        "This reads %s, which the untranslated part at %s may set".formatted(quote(field), setter),
        "Remove one of the two, since --skip-unsupported cannot leave out only that part");
  }
}
