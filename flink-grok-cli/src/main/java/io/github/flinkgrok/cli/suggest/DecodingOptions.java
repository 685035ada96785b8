package io.github.flinkgrok.cli.suggest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.cli.suggest.sample.Lists;
import io.github.flinkgrok.cli.suggest.sample.NoSuggestion;
import io.github.flinkgrok.cli.suggest.sample.Sample;
import io.github.flinkgrok.cli.suggest.sample.Sample.Reading;
import io.github.flinkgrok.cli.suggest.sample.SuggestedOptions;
import io.github.flinkgrok.event.Reason;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the options that apply before breaking: charset, envelope and colour codes. */
final class DecodingOptions {
  /** A few damaged lines are rejects; more than this share means the wrong charset. */
  private static final double MAX_UNDECODABLE = 0.1;

  private static final Pattern CRI = Pattern.compile("^\\d\\S+ std(?:out|err) [PF](?: |$)");
  private static final Pattern DOCKER = Pattern.compile("^\\{\"log\":\".*\"stream\":\"std");
  private static final Pattern ESCAPE = Pattern.compile("\\e[\\[\\]]");

  private DecodingOptions() {}

  /** Checks that the sample is text in the declared charset. No other charset is tried. */
  static SuggestedOptions charset(Sample sample, Charset charset, List<String> notes)
      throws NoSuggestion {
    SuggestedOptions options =
        charset.equals(UTF_8)
            ? SuggestedOptions.NONE
            : SuggestedOptions.NONE.with("charset", charset.name());
    Reading<String> text = sample.texts(options);
    int lines = text.rows().size() + text.rejects().size();
    if (lines == 0) {
      throw new NoSuggestion("it is empty");
    }
    long undecodable =
        text.rejects().stream().filter(reject -> reject.reason() == Reason.BAD_ENCODING).count();
    String advice = "If it is in another charset, name that with --charset";
    if (undecodable > MAX_UNDECODABLE * lines
        || Lists.share(text.rows(), DecodingOptions::isBinary) > 0.4) {
      throw new NoSuggestion("it is not %s text. %s".formatted(charset.name(), advice));
    }
    if (undecodable > 0) {
      notes.add("Some lines of the log are not %s. %s.".formatted(charset.name(), advice));
    }
    return options;
  }

  static Optional<SuggestedOptions> envelope(Sample sample, SuggestedOptions charset) {
    List<String> lines = sample.texts(charset).rows();
    if (Lists.share(lines, DOCKER.asPredicate()) >= 0.9) {
      return Optional.of(charset.with("envelope", "docker"));
    }
    return Lists.share(lines, CRI.asPredicate()) >= 0.9
        ? Optional.of(charset.with("envelope", "cri"))
        : Optional.empty();
  }

  static SuggestedOptions withoutColours(Sample sample, SuggestedOptions options) {
    boolean coloured = sample.texts(options).rows().stream().anyMatch(ESCAPE.asPredicate());
    return coloured ? options.with("strip-ansi", "true") : options;
  }

  /** A log may have a control character as its delimiter, but hardly three. */
  private static boolean isBinary(String line) {
    return line.indexOf(0) >= 0
        || line.chars().filter(c -> c < ' ' && c != '\t' && c != 0x1b).distinct().count() >= 3;
  }
}
