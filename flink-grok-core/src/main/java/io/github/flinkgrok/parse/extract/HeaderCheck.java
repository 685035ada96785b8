package io.github.flinkgrok.parse.extract;

import static io.github.flinkgrok.event.Messages.quote;
import static java.util.stream.Collectors.toSet;

import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.grok.Globs;
import io.github.flinkgrok.parse.plan.FieldCatalog;
import io.github.flinkgrok.parse.plan.FieldRef;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.parse.plan.ReservedColumn;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rejects the rows under a header that names no field of any column, as nothing of them would reach
 * the table. It goes by the declared columns, never by those that are selected. It is not used
 * where step 1 reads the events.
 */
final class HeaderCheck {
  private final FieldTable table;
  private final Globs mapFields;
  private final boolean listsFields;

  /** The fields that columns expect of the breaker. */
  private final List<FieldRef> wanted;

  private final List<Field> wantedFields;

  /** The folded names of which a header needs one. */
  private final Set<String> expectedNames;

  // The last header. Most events have the same.
  private List<String> header = List.of();
  private boolean fits = true;
  private String shown = "";

  HeaderCheck(Plan plan, FieldRegistry registry, FieldTable table) {
    this.table = table;
    mapFields = new Globs(plan.spec.extraction().mapFields());
    listsFields = plan.declares(ReservedColumn.FIELDS);
    boolean keepsText =
        plan.declares(ReservedColumn.RAW)
            || plan.columnSources().anyMatch(each -> each.field().equals(ReservedColumn.RAW.label))
            || plan.steps().stream()
                .anyMatch(step -> step.spec().readsText() && step.spec().source() == null);
    wanted =
        keepsText ? List.of() : plan.columnSources().filter(FieldRef::anyCase).distinct().toList();
    wantedFields = wanted.stream().map(registry::wanted).toList();
    expectedNames =
        Stream.concat(
                Stream.concat(wanted.stream(), plan.stepSources()),
                plan.declares(ReservedColumn.TIME) ? plan.timeSources() : Stream.empty())
            .map(each -> FieldCatalog.fold(each.field()))
            .collect(toSet());
  }

  /** Returns null, or why the event that is in the table is a reject. */
  @Nullable Fault check(List<String> names) {
    if (names.isEmpty() || wanted.isEmpty()) {
      return null;
    }
    if (!names.equals(header)) {
      header = names;
      fits = names.stream().anyMatch(this::isExpected);
      shown = fits ? "" : quote(String.join(", ", names));
    }
    return fits ? null : missingColumns();
  }

  private boolean isExpected(String name) {
    return expectedNames.contains(FieldCatalog.fold(name))
        || (listsFields && mapFields.match(name));
  }

  /** Ignores the fields that the event has from elsewhere, such as from a rule. */
  private @Nullable Fault missingColumns() {
    List<String> missing =
        IntStream.range(0, wanted.size())
            .filter(i -> !table.has(table.resolve(wantedFields.get(i))))
            .mapToObj(i -> wanted.get(i).field())
            .toList();
    return missing.isEmpty()
        ? null
        : new Fault(
            Reason.NO_MATCH,
            "the header %s has none of the columns %s"
                .formatted(shown, quote(String.join(", ", missing))));
  }
}
