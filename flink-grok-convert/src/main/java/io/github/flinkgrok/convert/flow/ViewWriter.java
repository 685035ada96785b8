package io.github.flinkgrok.convert.flow;

import static io.github.flinkgrok.convert.ddl.CreateTable.identifier;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.convert.flow.Term.Field;
import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.script.SourceTable;
import io.github.flinkgrok.convert.source.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Writes the table and the view that give the fields as a pipeline leaves them. */
final class ViewWriter {
  private final SourceTable table;
  private final TableSteps steps;
  private final FieldValues values;
  private final Script script;
  private final ViewSql sql;
  private final List<String> items = new ArrayList<>();

  ViewWriter(SourceTable table, TableSteps steps, FieldValues values, Script script) {
    this.table = table;
    this.steps = steps;
    this.values = values;
    this.script = script;
    sql = new ViewSql(table, steps, Set.copyOf(values.names()), script);
  }

  /**
   * @param view null for a query of the table itself
   * @param dropped the events that the view leaves out
   */
  void write(@Nullable String view, Predicate<String> shown, Guard dropped, OtherFields others) {
    Line line = steps.input.line;
    for (String name : values.names()) {
      if (shown.test(name)) {
        items.addAll(line.check("the field " + quote(name), () -> selectItems(name)));
      }
    }
    // A reject has no fields, so a condition says nothing about it.
    String where =
        dropped.equals(Guard.NEVER)
            ? ""
            : "\nWHERE `_error` IS NOT NULL OR (" + sql.of(dropped) + ") IS NOT TRUE";
    if (steps.takeNames()) {
      items.add(otherFields());
      others.mapFields().ifPresent(globs -> sql.afterColumns("map-fields", globs));
    }
    String text = sql.column("_unmatched_rows", Kind.TEXT.sql);
    String error = sql.column("_error", Kind.TEXT.sql);
    // Beyond its reason, an error may quote the text.
    items.addAll(
        shown.test("_unmatched_rows")
            ? List.of(text, error)
            : List.of(Script.named("SPLIT_INDEX(" + error + ", ':', 0)", "_error")));
    steps.write();
    sql.writeColumns();
    script.set("table.local-time-zone", "UTC");
    script.add(table.sql());
    if (view != null) {
      String from = identifier(table.name()) + sql.laterals();
      script.add(
          "CREATE VIEW %s AS\nSELECT\n%s\nFROM %s%s;\n"
              .formatted(identifier(view), Script.wrapped(items, "  "), from, where));
    }
    script.query(view == null ? table.name() : view);
  }

  private List<String> selectItems(String name) {
    String allColumn = name + "_all";
    while (values.names().contains(allColumn)) {
      allColumn += "_";
    }
    List<String> own = new ArrayList<>();
    if (!values.get(name).equals(Term.UNSET)) {
      own.add(Script.named(sql.of(values.get(name)), name));
    }
    if (!values.all(name).equals(Term.UNSET)) {
      own.add(Script.named(sql.of(values.all(name)), allColumn));
    }
    return own;
  }

  /** A field without a column is in {@code _fields}, so those that the view hides get one too. */
  private String otherFields() {
    for (String name : values.names()) {
      Field field = new Field(name, steps.setters(name));
      // A time does not take in a key of its name, which must therefore stay in _fields.
      boolean isTime =
          values.get(name).kind() == Kind.TIME && !FieldValues.isDeclared(field, Guard.ALWAYS);
      if (!field.setters().isEmpty() && !isTime) {
        sql.of(field);
      }
    }
    steps.ownFieldsInUse().forEach(name -> sql.column(name, Kind.TEXT.sql));
    steps.input.captures.forEach(name -> sql.column(name, Kind.TEXT.sql));
    boolean lists =
        steps.all().stream().anyMatch(step -> step.openNames != null && !step.overwritesAll());
    if (lists) {
      steps.applyOverwrite(step -> step.openNames != null);
    }
    return sql.column("_fields", "MAP<STRING, " + (lists ? Kind.LIST : Kind.TEXT).sql + ">");
  }
}
