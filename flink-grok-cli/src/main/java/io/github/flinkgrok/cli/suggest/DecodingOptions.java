package io.github.flinkgrok.cli.suggest;

import io.github.flinkgrok.cli.suggest.sample.Lists;
import io.github.flinkgrok.cli.suggest.sample.NoSuggestion;
import io.github.flinkgrok.cli.suggest.sample.Sample;
import io.github.flinkgrok.cli.suggest.sample.Sample.Reading;
import io.github.flinkgrok.cli.suggest.sample.SuggestedOptions;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Reject;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the options that apply before breaking: charset, envelope and colour codes. */
final class DecodingOptions {
  private static final List<String> MARKED_CHARSETS =
      List.of("UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE");
  private static final Pattern CRI = Pattern.compile("^\\d\\S+ std(?:out|err) [PF](?: |$)");
  private static final Pattern DOCKER = Pattern.compile("^\\{\"log\":\".*\"stream\":\"std");
  private static final Pattern ESCAPE = Pattern.compile("\\e[\\[\\]]");

  private DecodingOptions() {}

  static SuggestedOptions charset(Sample sample, List<String> notes) throws NoSuggestion {
    Reading<String> utf8 = sample.texts(SuggestedOptions.NONE);
    if (utf8.rows().isEmpty() && utf8.rejects().isEmpty()) {
      throw new NoSuggestion("it is empty");
    }
    // Where the first bytes show another charset, every event is a reject that names it.
    for (String charset : MARKED_CHARSETS) {
      if (utf8.rows().isEmpty() && utf8.rejects().get(0).detail().contains(charset)) {
        return checked(sample, SuggestedOptions.NONE.with("charset", charset));
      }
    }
    boolean otherCharset =
        Lists.share(utf8.rows(), DecodingOptions::isAscii) == (utf8.rows().isEmpty() ? 0 : 1)
            && utf8.rejects().stream().anyMatch(reject -> reject.reason() == Reason.BAD_ENCODING)
            && utf8.share() < 0.99;
    if (!otherCharset) {
      return checked(sample, SuggestedOptions.NONE);
    }
    notes.add("The text is not UTF-8. Check that 'grok.charset' is right: it is a guess.");
    return checked(sample, SuggestedOptions.NONE.with("charset", "windows-1252"));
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

  private static SuggestedOptions checked(Sample sample, SuggestedOptions charset)
      throws NoSuggestion {
    Reading<String> text = sample.texts(charset.with("invalid-bytes", "replace"));
    List<String> lines =
        text.rows().isEmpty() ? text.rejects().stream().map(Reject::text).toList() : text.rows();
    if (lines.isEmpty()) {
      throw new NoSuggestion("it is empty");
    }
    if (Lists.share(lines, DecodingOptions::isBinary) > 0.4) {
      throw new NoSuggestion("it is binary, not text");
    }
    return charset;
  }

  private static boolean isAscii(String line) {
    return line.chars().allMatch(c -> c < 0x80);
  }

  /** A log may have a control character as its delimiter, but hardly three. */
  private static boolean isBinary(String line) {
    return line.indexOf(0) >= 0
        || line.chars().filter(c -> c < ' ' && c != '\t' && c != 0x1b).distinct().count() >= 3;
  }
}
