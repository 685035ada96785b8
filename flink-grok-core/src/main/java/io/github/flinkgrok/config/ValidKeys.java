package io.github.flinkgrok.config;

import static io.github.flinkgrok.event.Messages.quote;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks the user's keys against the {@link OptionCatalog}. */
final class ValidKeys {
  /** The position in a list, such as the 2 of {@code pattern.2}. */
  static final String NUMBER = "[1-9]\\d{0,8}";

  private static final Pattern VALID =
      Pattern.compile(
          OptionCatalog.entries().stream()
              .map(ValidKeys::regex)
              .collect(joining("|", Pattern.quote(Options.PREFIX) + "(?:", ")")),
          Pattern.DOTALL);

  /** A key of a column, whose last part may be misspelt. */
  private static final Pattern OF_COLUMN =
      Pattern.compile("grok\\.fields\\.(.+?)\\.(?:format\\.\\d+|[^.]*)", Pattern.DOTALL);

  private ValidKeys() {}

  /** Every key, with its placeholders and without {@code grok.}. A list has its first two. */
  static List<String> templates() {
    List<String> keys = new ArrayList<>();
    for (OptionCatalog.Entry entry : OptionCatalog.entries()) {
      keys.add(entry.option().key());
      if (entry.numbered()) {
        keys.add(entry.option().key() + ".2");
      }
    }
    return keys;
  }

  /** Fails on the first unknown key, and names the nearest valid one. */
  static void check(Collection<String> keys) {
    for (String key : keys) {
      if (!VALID.matcher(key).matches()) {
        throw new SpecException(
            "Unknown option %s. The nearest valid key is %s."
                .formatted(quote(key), quote(nearest(key))));
      }
    }
  }

  /** The column that a key such as {@code grok.fields.a.b.format.2} is about, or a placeholder. */
  static String column(String key) {
    Matcher matcher = OF_COLUMN.matcher(key);
    return matcher.matches() ? matcher.group(1) : OptionCatalog.COLUMN;
  }

  private static String nearest(String key) {
    String column = column(key);
    List<String> candidates =
        templates().stream()
            .map(template -> Options.PREFIX + template.replace(OptionCatalog.COLUMN, column))
            .toList();
    return Messages.nearest(key, candidates, 1).get(0);
  }

  private static String regex(OptionCatalog.Entry entry) {
    return entry
            .option()
            .key()
            .replace(".", "\\.")
            .replace(OptionCatalog.COLUMN, ".+")
            .replace(OptionCatalog.NAME, ".*")
        + (entry.numbered() ? "(?:\\." + NUMBER + ")?" : "");
  }
}
