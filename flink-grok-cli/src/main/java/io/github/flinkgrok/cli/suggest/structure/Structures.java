package io.github.flinkgrok.cli.suggest.structure;

import io.github.flinkgrok.cli.suggest.sample.LogFormat;
import io.github.flinkgrok.cli.suggest.sample.Sample;
import io.github.flinkgrok.cli.suggest.sample.SuggestedOptions;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Recognises logs that name their own fields: header files, JSON, logfmt and CSV. */
public final class Structures {
  private static final Pattern FIELDS_LINE = Pattern.compile("^#[Ff]ields:?\\s");

  private Structures() {}

  public static Optional<LogFormat> find(Sample sample, SuggestedOptions base, List<String> lines) {
    return header(sample, base, lines)
        .or(() -> Json.find(sample, base, lines))
        .or(() -> Pairs.find(base, lines))
        .or(() -> Csv.find(sample, base, lines));
  }

  private static Optional<LogFormat> header(
      Sample sample, SuggestedOptions base, List<String> lines) {
    SuggestedOptions header = base.with("breaker", "header");
    boolean hasFields =
        lines.stream().takeWhile(line -> line.startsWith("#")).anyMatch(FIELDS_LINE.asPredicate());
    return hasFields && sample.fields(header).share() >= 0.5
        ? Optional.of(LogFormat.keyed("A header file", header))
        : Optional.empty();
  }
}
