package io.github.flinkgrok.cli.suggest.formats;

import io.github.flinkgrok.cli.suggest.sample.LogFormat;
import io.github.flinkgrok.cli.suggest.sample.NoSuggestion;
import io.github.flinkgrok.cli.suggest.sample.Sample;
import io.github.flinkgrok.cli.suggest.sample.SuggestedOptions;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tries the kinds of format in order, from what is known to what has to be inferred. */
public final class FormatFinder {
  private static final Pattern FIELDS_LINE = Pattern.compile("^#[Ff]ields:?\\s");

  private FormatFinder() {}

  public static Optional<LogFormat> find(Sample sample, SuggestedOptions charset)
      throws NoSuggestion {
    Optional<SuggestedOptions> runtime = Envelopes.runtime(sample, charset);
    Optional<SuggestedOptions> envelope = runtime.or(() -> Envelopes.shipper(sample, charset));
    if (envelope.isPresent()) {
      // Without a format for the text, the envelope's fields still make a table of all lines.
      Optional<LogFormat> inner =
          ofText(sample, envelope.get())
              .filter(format -> sample.fields(format.options()).parsed().isLarge())
              .map(FormatFinder::withoutShippersText);
      if (inner.isPresent() || runtime.isPresent()) {
        return inner.or(() -> Optional.of(wholeLines(sample, envelope.get())));
      }
    }
    return ofText(sample, charset);
  }

  private static Optional<LogFormat> ofText(Sample sample, SuggestedOptions unwrapped)
      throws NoSuggestion {
    SuggestedOptions base = SampleText.withoutColours(sample, unwrapped);
    List<String> lines = sample.texts(base).rows();
    Optional<LogFormat> format =
        headerFile(sample, base, lines)
            .or(() -> JsonFormats.find(sample, base, lines))
            .or(() -> TextFormats.known(sample, base, lines))
            .or(() -> ParserFormats.syslog(sample, base))
            .or(() -> ParserFormats.cef(base, lines))
            .or(() -> ParserFormats.pairs(base, lines));
    if (format.isEmpty() && base.get("envelope").isEmpty()) {
      format = CsvFormats.find(sample, base, lines);
    }
    return format
        .or(() -> TextFormats.inferred(sample, base))
        .map(found -> MessageSteps.addTo(found, sample));
  }

  /** The text would otherwise be in the table twice: whole, and as its fields. */
  private static LogFormat withoutShippersText(LogFormat format) {
    String key = format.options().get("envelope.text");
    // Where events name their own fields, one of those may have the key's name.
    return key.isEmpty() || format.fields().isEmpty() || format.fields().contains(key)
        ? format
        : format.withOption("remove", key);
  }

  private static Optional<LogFormat> headerFile(
      Sample sample, SuggestedOptions base, List<String> lines) {
    SuggestedOptions header = base.with("breaker", "header");
    boolean hasFields =
        lines.stream().takeWhile(line -> line.startsWith("#")).anyMatch(FIELDS_LINE.asPredicate());
    return hasFields && sample.fields(header).parsed().isHalf()
        ? Optional.of(LogFormat.keyed("A header file", header).withDecimalPoints(true))
        : Optional.empty();
  }

  private static LogFormat wholeLines(Sample sample, SuggestedOptions envelope) {
    SuggestedOptions options =
        SampleText.withoutColours(sample, envelope)
            .with("breaker", "stack-trace")
            .with("pattern", "%{GREEDYDATA:message}");
    return LogFormat.fixed("A container's lines", options, List.of("message"));
  }
}
