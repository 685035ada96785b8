package io.github.flinkgrok.parse.extract;

import io.github.flinkgrok.parse.plan.FieldRef;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.parse.plan.ReservedColumn;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * What the steps of one parser share with its column writers.
 *
 * @param allGroups the field that takes all groups of the first match, for {@code columns}
 * @param listsFields whether {@code _fields} is written, for which every field is read
 */
@Internal
public record Workspace(
    FieldRegistry registry,
    FieldTable table,
    SoleMatch match,
    Field allGroups,
    boolean listsFields) {
  public static Workspace of(Plan plan) {
    FieldRegistry registry = new FieldRegistry(plan.spec.extraction());
    plan.inputs.fromPath().forEach(name -> registry.planned(name).fromPath = true);
    return new Workspace(
        registry,
        new FieldTable(),
        new SoleMatch(plan),
        new Field(ReservedColumn.COLUMNS.label, false),
        plan.listsFields());
  }

  /** The field of a reference, which the steps must then extract. */
  public Field read(FieldRef source) {
    Field field = registry.wanted(source);
    field.read = true;
    return field;
  }

  /** The field of a name from an event, or null if nothing reads it, so that it costs no memory. */
  @Nullable Field fieldIfRead(String name) {
    Field field = listsFields || registry.resemblesPlanned(name) ? registry.named(name) : null;
    return field != null && isRead(field) ? field : null;
  }

  /** Whether anything looks at the field's values, under this name or another. */
  boolean isRead(Field field) {
    return listsFields
        || field.read
        || field.wantedInOtherCase.length > 0
        || field.base.read
        || field.base.wantedInOtherCase.length > 0;
  }
}
