package io.github.flinkgrok.convert.cribl;

import static io.github.flinkgrok.event.Messages.quote;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.convert.source.ConfigNode;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A {@code fieldNameExpression}, as the option {@code grok.field-name-template}. */
final class NameTemplates {
  private static final String NAME = "${name}";

  private NameTemplates() {}

  /** The names that a template, or else the cleaning of a name, can give. */
  static Predicate<String> possibleNames(Optional<String> template) {
    String regex =
        template
            .map(text -> Pattern.quote(text).replace(NAME, "\\E.+\\Q"))
            .orElse("\\p{L}[\\p{L}\\p{N}_]*");
    return Pattern.compile(regex).asMatchPredicate();
  }

  /**
   * Takes a template literal, with or without its backticks, or strings and {@code name} with +.
   */
  static String read(ConfigNode expression) {
    String written = expression.text().strip();
    String part = "\\s*+(?:name|'([^'\\\\$]*+)'|\"([^\"\\\\$]*+)\")\\s*+";
    String template =
        written.matches(part + "(?:\\+" + part + ")*+")
            ? Pattern.compile(part)
                .matcher(written)
                .results()
                .map(
                    each ->
                        each.group(1) != null
                            ? each.group(1)
                            : Objects.requireNonNullElse(each.group(2), NAME))
                .collect(joining())
            : written.replaceFirst("(?s)^`(.*)`$", "$1");
    if (!template.contains(NAME)
        || template.replace(NAME, "").matches("(?s).*(?:[`\\\\]|\\$\\{).*")) {
      throw expression
          .line()
          .refuse(
              "The field name expression " + quote(written) + " has no translation",
              "Write only text around the name, as in `${name}_XX`, and change names further in a query");
    }
    return template;
  }
}
