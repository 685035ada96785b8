package io.github.flinkgrok.cli.suggest.sample;

import java.util.List;

/**
 * Options that break a log into events with fields.
 *
 * @param name what a person would call the format
 * @param fields those that the patterns capture; empty if the events name their own
 * @param open whether later events may bring fields that the sample has not shown
 * @param decimalPoints whether the format is one in which a point does not mark thousands
 * @param notes what the user should check
 */
public record LogFormat(
    String name,
    SuggestedOptions options,
    List<String> fields,
    boolean open,
    boolean decimalPoints,
    List<String> notes) {
  public LogFormat(
      String name,
      SuggestedOptions options,
      List<String> fields,
      boolean open,
      List<String> notes) {
    this(name, options, fields, open, false, notes);
  }

  /** For events that each bring their own names. */
  public static LogFormat keyed(String name, SuggestedOptions options) {
    return new LogFormat(name, options, List.of(), true, List.of());
  }

  /** For fields that are the same in every row. */
  public static LogFormat tabular(String name, SuggestedOptions options) {
    return new LogFormat(name, options, List.of(), false, List.of());
  }

  public LogFormat withNote(String note) {
    return new LogFormat(
        name, options, fields, open, decimalPoints, Lists.concat(notes, List.of(note)));
  }

  public LogFormat withDecimalPoints(boolean usual) {
    return new LogFormat(name, options, fields, open, usual, notes);
  }

  public boolean namesItsFields() {
    return fields.isEmpty();
  }

  public boolean isJson() {
    return options.get("breaker").startsWith("json");
  }

  public boolean isCsv() {
    return options.get("breaker").equals("csv");
  }

  /** Whether a field is captured inside a pattern of the library, which then chose its name. */
  public boolean isFromLibrary(String field) {
    return !namesItsFields()
        && options.map().values().stream()
            .noneMatch(
                grok -> grok.contains(":" + field + "}") || grok.contains("<" + field + ">"));
  }
}
