package io.github.flinkgrok.cli.suggest.sample;

import io.github.flinkgrok.cli.suggest.values.Lists;
import java.util.List;

/**
 * Options that break a log into events with fields.
 *
 * @param name what a person would call the format
 * @param fields those that the format itself names, as opposed to the events' keys or a header
 * @param open whether later events may bring fields that the sample has not shown
 * @param decimalPoints whether a point in a number cannot be a thousands mark
 * @param extraHeaderRows how many of the first events belong to a CSV header, and are no data
 * @param notes what the user should check
 */
public record LogFormat(
    String name,
    SuggestedOptions options,
    List<String> fields,
    boolean open,
    boolean decimalPoints,
    int extraHeaderRows,
    List<String> notes) {
  /** Goes before the fields from a message, if some have the names of the header's. */
  public static final String MESSAGE_PREFIX = "msg_";

  /** For events that each bring their own names. */
  public static LogFormat keyed(String name, SuggestedOptions options) {
    return new LogFormat(name, options, List.of(), true, false, 0, List.of());
  }

  /** For fields that are the same in every event. */
  public static LogFormat fixed(String name, SuggestedOptions options, List<String> fields) {
    return new LogFormat(name, options, fields, false, false, 0, List.of());
  }

  /** With a step that takes further fields out of one of these. */
  public LogFormat withStep(String description, SuggestedOptions step) {
    return new LogFormat(
        name + ", with " + description,
        options.and(step),
        fields,
        true,
        true,
        extraHeaderRows,
        notes);
  }

  public LogFormat withOption(String key, String value) {
    return new LogFormat(
        name, options.with(key, value), fields, open, decimalPoints, extraHeaderRows, notes);
  }

  public LogFormat withNote(String note) {
    return new LogFormat(
        name,
        options,
        fields,
        open,
        decimalPoints,
        extraHeaderRows,
        Lists.concat(notes, List.of(note)));
  }

  public LogFormat withDecimalPoints(boolean certain) {
    return new LogFormat(name, options, fields, open, certain, extraHeaderRows, notes);
  }

  public LogFormat withExtraHeaderRows(int count) {
    return new LogFormat(name, options, fields, open, decimalPoints, count, notes);
  }

  public boolean isJson() {
    return options.get("breaker").startsWith("json");
  }

  public boolean isCsv() {
    return options.get("breaker").equals("csv");
  }
}
