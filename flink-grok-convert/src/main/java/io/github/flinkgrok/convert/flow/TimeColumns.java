package io.github.flinkgrok.convert.flow;

import io.github.flinkgrok.convert.script.Laterals;
import io.github.flinkgrok.convert.script.SourceTable;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.regex.Dialect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads values as times: by a column of the table where it can, and else in the view. */
record TimeColumns(SourceTable table, TableSteps steps) {
  /**
   * @param formats of which the first that fits is used
   * @param language the options {@code timezone} and {@code locale}, where it needs them
   */
  Term read(Term source, List<String> formats, Map<String, String> language, Line line) {
    Map<String, String> settings = new HashMap<>(Map.of("on-error", "null"));
    for (int i = 0; i < formats.size(); i++) {
      settings.put(i == 0 ? "format" : "format." + (i + 1), formats.get(i));
    }
    Map<String, String> options = new HashMap<>();
    String column = Term.ParsedTime.COLUMN;
    settings.forEach((key, value) -> options.put("grok.fields." + column + "." + key, value));
    language.forEach((key, value) -> options.put("grok." + key, value));
    var unused =
        Laterals.columns(Dialect.REGEX, Term.ParsedTime.REGEX, Term.ParsedTime.SCHEMA, options);
    if (source.equals(Term.UNSET)) {
      return source;
    }
    try {
      Term.Field field = steps.store(source, line);
      language.forEach((key, value) -> table.sharedOption(line, key, value));
      return new Term.Typed(field, Kind.TIME, settings);
    } catch (SpecException tableCannotReadIt) {
      return new Term.ParsedTime(source, options);
    }
  }
}
