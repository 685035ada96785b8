package io.github.flinkgrok.parse.plan;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.event.SpecException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.annotation.Internal;

/** The fields that are known at planning, and the rule by which a name finds one. */
@Internal
public final class FieldCatalog {
  private final List<StepFields> steps;
  private final Set<String> setBySteps;
  private final Set<String> names = new LinkedHashSet<>();
  private final boolean eventsAreOpen;

  /**
   * @param given the fields that events come with
   * @param eventsAreOpen whether events may come with others, too
   */
  FieldCatalog(List<StepFields> steps, List<String> given, boolean eventsAreOpen) {
    this.steps = steps;
    this.eventsAreOpen = eventsAreOpen;
    setBySteps =
        steps.stream()
            .flatMap(StepFields::names)
            .collect(Collectors.toCollection(LinkedHashSet::new));
    names.addAll(given);
    names.addAll(setBySteps);
    steps.forEach(step -> step.expressions().forEach(each -> names.addAll(each.groupFields())));
  }

  /** Whether some fields are only known at run time. */
  boolean isOpen() {
    return eventsAreOpen || steps.stream().anyMatch(StepFields::isOpen);
  }

  boolean isEmpty() {
    return names.isEmpty() && !isOpen();
  }

  /** Whether a step sets a field of this name, which is known at planning. */
  boolean isCaptured(String name) {
    return setBySteps.contains(name);
  }

  /** How many columns can be filled by position. Only the regexes of step 1 do that. */
  int positions() {
    return steps.stream()
        .filter(step -> step.spec().number() == 1)
        .flatMap(step -> step.expressions().stream())
        .filter(ExpressionFields::positional)
        .mapToInt(each -> each.groupFields().size())
        .max()
        .orElse(0);
  }

  /**
   * The field of exactly this name, else the one that differs only in letter case.
   *
   * @param reader who asks, such as "Column 'a'"
   * @param claimed the fields that only their exact name finds
   */
  Optional<FieldRef> find(String name, String reader, Set<String> claimed) {
    if (names.contains(name) || name.equals(ReservedColumn.RAW.label)) {
      return Optional.of(new FieldRef(name, false));
    }
    if (eventsAreOpen || steps.stream().anyMatch(step -> step.maySetAtRunTime(name))) {
      return Optional.of(new FieldRef(name, true));
    }
    List<String> alike =
        names.stream()
            .filter(each -> fold(each).equals(fold(name)) && !claimed.contains(each))
            .toList();
    if (alike.size() > 1) {
      throw new SpecException(
          "%s could mean any of the fields %s: spell it exactly as one of them."
              .formatted(reader, printable(String.join(", ", alike))));
    }
    return alike.stream().findFirst().map(field -> new FieldRef(field, false));
  }

  FieldRef require(String name, String reader) {
    return find(name, reader, Set.of()).orElseThrow(() -> missing(name, reader));
  }

  List<FieldRef> require(List<String> fields, String reader) {
    return fields.stream().map(name -> require(name, reader)).toList();
  }

  SpecException missing(String name, String reader) {
    String known =
        names.isEmpty()
            ? "There are no fields: they come from the named parts of 'grok.pattern', the groups of"
                + " 'grok.regex', 'grok.parser', or a breaker such as json or csv. The event's text is _raw."
            : "The nearest is %s. The fields are: %s."
                .formatted(
                    quote(Messages.nearest(name, names, 1).get(0)),
                    printable(String.join(", ", names)));
    return new SpecException(
        "%s needs a field %s, and there is none. %s".formatted(reader, quote(name), known));
  }

  /** The form that names share when they differ only in letter case. */
  public static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
