package io.github.flinkgrok.config;

import static io.github.flinkgrok.event.Messages.quote;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.parse.plan.StepSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks the user's keys against the {@link OptionCatalog}. */
final class ValidKeys {
  /** The position in a list, such as the 2 of {@code pattern.2}. */
  static final String NUMBER = "[1-9]\\d{0,8}";

  /** Begins the keys of a step. Only numbers from 2 are valid. */
  private static final Pattern STEP = Pattern.compile("grok\\.step\\.(" + NUMBER + ")\\.");

  private static final Pattern VALID =
      Pattern.compile(
          "grok\\.(?:%s|step\\.(?!1\\.)%s\\.(?:%s))"
              .formatted(regex(OptionCatalog.entries()), NUMBER, regex(OptionCatalog.OF_STEP)),
          Pattern.DOTALL);

  /** A key of a column, whose last part may be misspelt. */
  private static final Pattern OF_COLUMN =
      Pattern.compile("grok\\.fields\\.(.+?)\\.(?:format\\.\\d+|[^.]*)", Pattern.DOTALL);

  private ValidKeys() {}

  /** Every key, with its placeholders and without {@code grok.}. A list has its first two. */
  static List<String> templates() {
    List<String> keys = templates(OptionCatalog.entries());
    keys.add(OptionCatalog.OF_LATER_STEP);
    return keys;
  }

  private static List<String> templates(List<OptionCatalog.Entry> entries) {
    List<String> keys = new ArrayList<>();
    for (OptionCatalog.Entry entry : entries) {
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

  /** The step that a key is about; 1 also for the keys of the whole spec. */
  static int step(String key) {
    Matcher matcher = STEP.matcher(key);
    return matcher.lookingAt() ? Integer.parseInt(matcher.group(1)) : 1;
  }

  private static String nearest(String key) {
    String column = column(key);
    String laterStep = Options.PREFIX + StepSpec.keyPrefix(Math.max(step(key), 2));
    List<String> candidates = new ArrayList<>();
    templates(OptionCatalog.entries())
        .forEach(
            each -> candidates.add(Options.PREFIX + each.replace(OptionCatalog.COLUMN, column)));
    templates(OptionCatalog.OF_STEP).forEach(each -> candidates.add(laterStep + each));
    // The keys of step 1, and those of the whole spec, are written without a step.
    String withoutStep = STEP.matcher(key).replaceFirst(Options.PREFIX);
    return VALID.matcher(withoutStep).matches()
        ? withoutStep
        : Messages.nearest(key, candidates, 1).get(0);
  }

  private static String regex(List<OptionCatalog.Entry> entries) {
    return entries.stream().map(ValidKeys::regex).collect(joining("|"));
  }

  private static String regex(OptionCatalog.Entry entry) {
    return entry
            .option()
            .key()
            .replace(".", "\\.")
            .replace(OptionCatalog.COLUMN, ".+")
            .replace(OptionCatalog.FIELD, ".+")
            .replace(OptionCatalog.NAME, ".*")
        + (entry.numbered() ? "(?:\\." + NUMBER + ")?" : "");
  }
}
