package io.github.flinkgrok.cli.suggest;

import java.util.List;

/**
 * A suggested column.
 *
 * @param settings its own options
 * @param notes what the user should check
 */
record Column(String name, String type, Options settings, List<String> notes) {
  Column(String name, String type) {
    this(name, type, Options.NONE, List.of());
  }

  Column with(String key, String value) {
    return new Column(name, type, settings.with("fields." + name + "." + key, value), notes);
  }

  boolean isTimestamp() {
    return type.startsWith("TIMESTAMP");
  }
}
