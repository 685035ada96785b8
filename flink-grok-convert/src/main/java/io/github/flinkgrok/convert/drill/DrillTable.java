package io.github.flinkgrok.convert.drill;

import static io.github.flinkgrok.convert.ddl.CreateTable.identifier;
import static io.github.flinkgrok.event.Messages.quote;
import static java.util.Objects.requireNonNull;

import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.script.SourceTable;
import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.grok.Expression;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import java.io.File;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One table, from a format config, a provided schema or both. The schema's settings go first. */
record DrillTable(
    Line line, @Nullable FormatConfig config, @Nullable ProvidedSchema schema, Script script) {
  private static final int DEFAULT_MAX_ERRORS = 10;

  /** The files of an extension, as a file layout that is also a Java regex. */
  static String layout(String extension) {
    return "\\." + extension.replaceAll("\\p{Punct}", "\\\\$0") + "(?:\\.gz|\\.bz2|\\.zst)?$";
  }

  void write(String wantedName, String path) {
    List<DrillColumn> fields = config == null ? List.of() : config.checkedFields(script);
    ConfigNode regex =
        setting(ProvidedSchema.REGEX, "regex")
            .orElseThrow(
                () ->
                    line.refuse(
                        "There is no regex",
                        "Give a format config with 'regex', or a schema with the property '%s'"
                            .formatted(ProvidedSchema.REGEX)));
    String name = script.newName(wantedName);
    SourceTable table = line.check("the table", () -> new SourceTable(name, path));
    // A file that is named by itself is meant, whatever its extension.
    if (config != null && !new File(path).isFile()) {
      config.extension().ifPresent(extension -> table.fileLayout(layout(extension), List.of()));
    }
    int maxErrors =
        setting(ProvidedSchema.MAX_ERRORS, "maxErrors")
            .flatMap(limit -> script.attempt(limit::number))
            .orElse(DEFAULT_MAX_ERRORS);
    table.option(regex.line(), "the regex", "regex", regex.text());
    table.option(line, "the regex", "full-match", "true");
    // To Drill a negative number is no allowance; to us it would be no limit.
    table.option(line, "maxErrors", "max-errors", String.valueOf(Math.max(0, maxErrors)));
    addColumns(table, regex, fields);
    table.comment(
        "For Drill's implicit fields, add the columns _raw STRING and _unmatched_rows STRING.");
    script.add(table.sql());
    script.add("SELECT * FROM " + identifier(name) + ";\n");
  }

  private Optional<ConfigNode> setting(String property, String key) {
    return Optional.ofNullable(schema)
        .flatMap(each -> each.properties().filled(property))
        .or(() -> Optional.ofNullable(config).flatMap(each -> each.settings().filled(key)));
  }

  private void addColumns(SourceTable table, ConfigNode regex, List<DrillColumn> fields) {
    Expression expression =
        regex
            .line()
            .check(
                "the regex",
                () ->
                    ExpressionSpec.of(
                        Dialect.REGEX, regex.text(), PatternLibrary.EMPTY, Extent.WHOLE))
            .compile();
    if (expression.groupCount() == 0) {
      throw regex.line().refuse("The regex has no group", "Put brackets around each field");
    }
    List<DrillColumn> provided = schema == null ? List.of() : schema.columns();

    if (provided.isEmpty() && fields.isEmpty()) {
      table.column(line, "columns", "ARRAY<STRING>", Map.of());
      return;
    }
    List<DrillColumn> groups = groups(fields, provided, expression.groupCount());
    Map<String, DrillColumn> columns = byName(provided);
    Map<String, DrillColumn> groupsByName = byName(groups);
    if (provided.isEmpty()
        || !requireNonNull(schema).properties().flag(ProvidedSchema.STRICT, false)) {
      groupsByName.forEach(columns::putIfAbsent);
    }
    List<String> groupNames = List.copyOf(groupsByName.keySet());
    boolean inOrder =
        expression.captures().isEmpty() && takeGroupsInOrder(columns.keySet(), groupNames);
    columns.forEach(
        (name, column) -> {
          DrillColumn group = groupsByName.get(name);
          String source = inOrder ? null : "field_" + groupNames.indexOf(name);
          script.passes(() -> addColumn(table, column, group, source));
        });
  }

  /**
   * @param group null if none fills the column
   * @param source the group's field; null if its position binds it
   */
  private static void addColumn(
      SourceTable table, DrillColumn column, @Nullable DrillColumn group, @Nullable String source) {
    if (group == null) {
      String construct = "column " + quote(column.name());
      table.otherColumn(column.name(), "AS " + column.line().check(construct, column::constant));
      return;
    }
    Map<String, String> settings = column.over(group).settings();
    if (source != null) {
      settings.put("source", source);
    }
    table.column(
        column.line(),
        column.name(),
        column.type() + (column.notNull() ? " NOT NULL" : ""),
        settings);
  }

  /** What names each group. A schema does by position, unless it only gives types to names. */
  private List<DrillColumn> groups(
      List<DrillColumn> fields, List<DrillColumn> provided, int count) {
    boolean ownRegex =
        schema != null && schema.properties().filled(ProvidedSchema.REGEX).isPresent();
    boolean byPosition =
        !provided.isEmpty()
            && (ownRegex
                || (fields.isEmpty()
                    && !provided.stream().allMatch(each -> isGroupName(each.name()))));
    for (int i = count; !byPosition && i < fields.size(); i++) {
      DrillColumn extra = fields.get(i);
      script.refuse(
          extra
              .line()
              .refuse(
                  "The regex has no group for the field " + quote(extra.name()),
                  "Add one, or remove the field"));
    }
    List<DrillColumn> named = byPosition ? provided : fields;
    return IntStream.range(0, count)
        .mapToObj(i -> i < named.size() ? named.get(i) : DrillColumn.text(line, "field_" + i))
        .toList();
  }

  /**
   * Whether our own binding by position gives each column its group, so that no option is needed.
   */
  private static boolean takeGroupsInOrder(Set<String> columns, List<String> groups) {
    int position = 0;
    for (String column : columns) {
      int group = groups.indexOf(column);
      boolean right =
          isGroupName(column) ? column.equals("field_" + group) : group < 0 || group == position++;
      if (!right || column.equals("columns")) {
        return false;
      }
    }
    return true;
  }

  private static boolean isGroupName(String name) {
    return name.matches("(?i)field_\\d+");
  }

  /** Drill's names ignore letter case. */
  private Map<String, DrillColumn> byName(List<DrillColumn> columns) {
    Map<String, DrillColumn> byName = new LinkedHashMap<>();
    for (DrillColumn column : columns) {
      String name = column.name().toLowerCase(Locale.ROOT);
      boolean twice = byName.containsKey(name);
      if (twice || name.isBlank() || SourceTable.isReserved(name)) {
        script.refuse(
            column
                .line()
                .refuse(
                    "The name %s is %s"
                        .formatted(
                            quote(column.name()), twice ? "used twice" : "empty or reserved"),
                    "Give the column another"));
      } else {
        byName.put(name, column);
      }
    }
    return byName;
  }
}
