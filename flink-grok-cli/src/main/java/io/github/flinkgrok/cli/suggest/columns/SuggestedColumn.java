package io.github.flinkgrok.cli.suggest.columns;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.cli.suggest.sample.SuggestedOptions;
import java.util.List;

/**
 * A suggested column.
 *
 * @param settings its own options
 * @param notes what the user should check
 */
public record SuggestedColumn(
    String name, String type, SuggestedOptions settings, List<String> notes) {
  SuggestedColumn(String name, String type) {
    this(name, type, SuggestedOptions.NONE, List.of());
  }

  /** A column that would have another type, but for a reason that the user is told. */
  static SuggestedColumn text(String name, String reason) {
    String note = "Column %s stays a STRING, since %s.".formatted(quote(name), reason);
    return new SuggestedColumn(name, "STRING", SuggestedOptions.NONE, List.of(note));
  }

  SuggestedColumn with(String key, String value) {
    return new SuggestedColumn(
        name, type, settings.with("fields." + name + "." + key, value), notes);
  }

  boolean isTimestamp() {
    return type.startsWith("TIMESTAMP");
  }
}
