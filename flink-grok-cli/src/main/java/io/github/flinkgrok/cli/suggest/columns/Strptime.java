package io.github.flinkgrok.cli.suggest.columns;

import static java.util.Map.entry;

import io.github.flinkgrok.cli.suggest.sample.TimeShape;
import java.util.Map;
import java.util.regex.Pattern;

/** Respells a {@link TimeShape}'s format for strptime, whose short years reach back to 1969. */
final class Strptime {
  static final int LAST_SHORT_YEAR = 2068;

  private static final Pattern PART = Pattern.compile("'T'|([a-zA-Z])\\1*");
  private static final Map<String, String> DIRECTIVES =
      Map.ofEntries(
          entry("yyyy", "%Y"),
          entry("yy", "%y"),
          entry("MMM", "%b"),
          entry("MM", "%m"),
          entry("dd", "%d"),
          entry("d", "%d"),
          entry("EEE", "%a"),
          entry("'T'", "T"),
          entry("HH", "%H"),
          entry("h", "%I"),
          entry("mm", "%M"),
          entry("ss", "%S"),
          entry("SSS", "%L"),
          entry("a", "%p"),
          entry("XXX", "%z"),
          entry("z", "%Z"));

  private Strptime() {}

  static String of(String format) {
    return format.equals("auto")
        ? format
        : PART.matcher(format).replaceAll(part -> DIRECTIVES.getOrDefault(part.group(), "$0"));
  }
}
