package io.github.flinkgrok.cli.suggest;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.flinkgrok.cli.suggest.Sample.Reading;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Recognises logs that name their own fields: header files, JSON, logfmt and CSV. */
final class Structures {
  private static final Pattern FIELDS_LINE = Pattern.compile("^#[Ff]ields:?\\s");
  private static final Pattern JSON_START = Pattern.compile("\\s*(?:\\[\\s*)?\\{");
  private static final String QUOTED = "(?:[^\"\\\\]|\\\\.)*";
  private static final String PAIR = "[\\w.@/-]+=(?:\"" + QUOTED + "\"|[^\\s\"]*)";

  private Structures() {}

  static Optional<Layout> find(Sample sample, Options base, List<String> lines) {
    return header(base, lines)
        .or(() -> json(sample, base, lines))
        .or(() -> pairs(base, lines))
        .or(() -> Csv.find(sample, base, lines));
  }

  private static Optional<Layout> header(Options base, List<String> lines) {
    return lines.stream()
            .takeWhile(line -> line.startsWith("#"))
            .anyMatch(FIELDS_LINE.asPredicate())
        ? Optional.of(new Layout("A header file", base.with("breaker", "header"), List.of(), true))
        : Optional.empty();
  }

  private static Optional<Layout> pairs(Options base, List<String> lines) {
    if (Lists.share(lines, Grok.matchesWhole(" *" + PAIR + "(?:\\s+" + PAIR + ")+ *")) < 0.9
        || Lists.share(Lists.spread(lines, 100), Structures::hidesTime) >= 0.9) {
      return Optional.empty();
    }
    Options options =
        base.with("pattern", "(?<_NAME_0>[\\w.@/-]+)=\"?(?<_VALUE_0>(?<=\")" + QUOTED + "|\\S*)")
            .with("field-name-template", "${name}");
    return Optional.of(new Layout("Pairs of key=value", options, List.of(), true));
  }

  /** Whether the line's time is only a part of a value, where no column could take it. */
  private static boolean hidesTime(String line) {
    int at = TimeShape.find(line, 60);
    return at > 0 && "=\" ".indexOf(line.charAt(at - 1)) < 0;
  }

  private static Optional<Layout> json(Sample sample, Options base, List<String> lines) {
    Options perLine = base.with("breaker", "json");
    Reading<Map<String, String>> objects = sample.fields(perLine);
    Optional<Layout> jsonLines =
        Optional.of(new Layout("JSON lines", perLine, List.of(), true))
            .filter(layout -> objects.share() >= 0.5);
    // One long line is a reject for the line breaker, but not for the breaker of arrays.
    String text =
        lines.isEmpty() && !objects.rejects().isEmpty()
            ? objects.rejects().get(0).text()
            : String.join("\n", lines);
    if (!JSON_START.matcher(text).lookingAt()) {
      return jsonLines;
    }
    if (text.contains("\"flowRecords\"") && text.contains("\"flowTuples\"")) {
      Options flows = base.with("breaker", "azure-vnet-flow");
      return Optional.of(new Layout("Azure VNet flows", flows, List.of(), true));
    }
    Options documents = base.with("breaker", "json-array");
    Optional<Options> elements =
        arrayField(text)
            .map(field -> documents.with("breaker.array-field", field))
            .filter(options -> sample.fields(options).share() >= 0.9)
            .filter(
                options -> !hasTime(sample.fields(documents).rows()) || isOne(sample, documents));
    if (elements.isEmpty() && !text.stripLeading().startsWith("[") && objects.share() >= 0.5) {
      return jsonLines;
    }
    return Optional.of(new Layout("JSON documents", elements.orElse(documents), List.of(), true))
        .filter(layout -> sample.fields(layout.options()).share() >= 0.5);
  }

  private static boolean isOne(Sample sample, Options documents) {
    return sample.texts(documents).rows().size() <= 1;
  }

  /** An object with a time of its own is an event, whatever arrays it holds. */
  private static boolean hasTime(List<Map<String, String>> objects) {
    return !objects.isEmpty()
        && objects.get(0).values().stream().anyMatch(value -> TimeShape.of(value).isPresent());
  }

  /** The dotted name of the first array of objects in an object at the root. */
  private static Optional<String> arrayField(String text) {
    try (JsonParser json = new JsonFactory().createParser(text)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        return Optional.empty();
      }
      while (json.nextToken() != null && !json.getParsingContext().inRoot()) {
        if (json.currentToken() == JsonToken.START_ARRAY) {
          String pointer = json.getParsingContext().pathAsPointer().toString();
          if (json.nextToken() == JsonToken.START_OBJECT) {
            return Optional.of(pointer.substring(1).replace('/', '.'))
                .filter(name -> name.matches("[\\w@-]++(?:\\.[\\w@-]++){0,9}"));
          }
        }
      }
      return Optional.empty();
    } catch (IOException notJson) {
      return Optional.empty();
    }
  }
}
