package io.github.flinkgrok.parse.plan;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.Capture;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.annotation.Internal;

/** The fields that are known at planning, and the rule by which a name finds one. */
@Internal
public final class FieldCatalog {
  private final List<ExpressionFields> expressions;
  private final Set<String> names = new LinkedHashSet<>();
  private final boolean open;

  /**
   * @param given the fields that events come with
   * @param open whether events may come with others, too
   */
  FieldCatalog(List<ExpressionFields> expressions, List<String> given, boolean open) {
    this.expressions = expressions;
    this.open = open || expressions.stream().anyMatch(each -> !each.pairs().isEmpty());
    names.addAll(given);
    expressions.forEach(each -> each.captures().forEach(capture -> names.add(capture.name())));
    for (ExpressionFields expression : expressions) {
      for (int i = 0; i < expression.groups(); i++) {
        names.add(Capture.positionalName(i));
      }
    }
  }

  /** Whether some fields are only known at run time. */
  boolean isOpen() {
    return open;
  }

  boolean isCaptured(String name) {
    return expressions.stream()
        .flatMap(each -> each.captures().stream())
        .map(Capture::name)
        .anyMatch(name::equals);
  }

  /** How many columns can be filled by position. */
  int positions() {
    return expressions.stream()
        .filter(ExpressionFields::positional)
        .mapToInt(ExpressionFields::groups)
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
    if (open) {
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
                + " 'grok.regex', or a breaker such as json or csv. The event's text is _raw."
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
