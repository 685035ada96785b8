package io.github.flinkgrok.cli.suggest.formats;

import static io.github.flinkgrok.event.Messages.quote;
import static java.util.stream.Collectors.partitioningBy;

import io.github.flinkgrok.cli.suggest.sample.LogFormat;
import io.github.flinkgrok.cli.suggest.sample.Sample;
import io.github.flinkgrok.cli.suggest.sample.SuggestedOptions;
import io.github.flinkgrok.cli.suggest.values.KnownTimes;
import io.github.flinkgrok.cli.suggest.values.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Recognises JSON: an object on each line, or documents that are events or hold them. */
final class JsonFormats {
  private static final Pattern START = Pattern.compile("\\s*+(?:\\[\\s*+)?\\{");
  private static final Pattern EMPTY = Pattern.compile("\\[\\s*+]");

  private JsonFormats() {}

  static Optional<LogFormat> find(Sample sample, SuggestedOptions base, List<String> lines) {
    SuggestedOptions perLine = base.with("breaker", "json");
    Sample.Reading<Map<String, String>> objects = sample.fields(perLine);
    Optional<LogFormat> jsonLines =
        Optional.of(LogFormat.keyed("JSON lines", perLine))
            .filter(format -> objects.parsed().isHalf());
    // One long line is a reject for the line breaker, but not for the breaker of arrays.
    String text =
        lines.isEmpty() && !objects.rejects().isEmpty()
            ? objects.rejects().get(0).text()
            : String.join("\n", lines);
    if (!START.matcher(text).lookingAt()) {
      return jsonLines;
    }
    if (text.contains("\"flowRecords\"") && text.contains("\"flowTuples\"")) {
      return Optional.of(
          LogFormat.keyed("Azure VNet flows", base.with("breaker", "azure-vnet-flow")));
    }
    SuggestedOptions documents = base.with("breaker", "json-array");
    return ArrayDocument.of(text)
        .flatMap(document -> elements(sample, documents, document))
        .or(() -> jsonLines.filter(format -> !text.stripLeading().startsWith("[")))
        .or(
            () ->
                Optional.of(LogFormat.keyed("JSON documents", documents))
                    .filter(format -> sample.fields(documents).parsed().isHalf()));
  }

  /** Empty if the documents are themselves the events. */
  private static Optional<LogFormat> elements(
      Sample sample, SuggestedOptions documents, ArrayDocument document) {
    SuggestedOptions options = documents.with("breaker.array-field", document.array());
    Sample.Reading<Map<String, String>> elements = sample.fields(options);
    List<Map<String, String>> wholes = sample.fields(documents).rows();
    boolean onlyWraps = document.shortValues().isEmpty() && document.otherKeys().isEmpty();
    // A document without elements would give no row, and its other keys would be lost.
    boolean someEmpty =
        wholes.stream()
            .anyMatch(whole -> EMPTY.matcher(whole.getOrDefault(document.array(), "[]")).matches());
    boolean holdsEvents =
        wholes.size() <= 1
            || (!hasTime(wholes) && (onlyWraps || (hasTime(elements.rows()) && !someEmpty)));
    if (!elements.parsed().isLarge() || !holdsEvents) {
      return Optional.empty();
    }
    // Under a key that the elements have too, the document's value would pass for theirs.
    Map<Boolean, List<String>> byClash =
        document.shortValues().stream()
            .collect(
                partitioningBy(key -> elements.rows().stream().anyMatch(e -> e.containsKey(key))));
    String copied = String.join(",", byClash.getOrDefault(false, List.of()));
    List<String> left = Lists.concat(byClash.getOrDefault(true, List.of()), document.otherKeys());
    LogFormat format =
        LogFormat.keyed(
            "JSON documents",
            copied.isEmpty() ? options : options.with("breaker.parent-fields-to-copy", copied));
    return Optional.of(
        left.isEmpty()
            ? format
            : format.withNote(
                "The events are the elements of %s, so the table lacks the document's %s."
                    .formatted(quote(document.array()), quote(String.join(", ", left)))));
  }

  private static boolean hasTime(List<Map<String, String>> objects) {
    return !objects.isEmpty() && objects.get(0).values().stream().anyMatch(KnownTimes::isTime);
  }
}
