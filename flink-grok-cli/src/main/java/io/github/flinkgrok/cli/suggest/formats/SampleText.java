package io.github.flinkgrok.cli.suggest.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.cli.suggest.sample.NoSuggestion;
import io.github.flinkgrok.cli.suggest.sample.Sample;
import io.github.flinkgrok.cli.suggest.sample.SuggestedOptions;
import io.github.flinkgrok.cli.suggest.values.Share;
import io.github.flinkgrok.event.Reason;
import java.nio.charset.Charset;
import java.util.List;
import java.util.regex.Pattern;

/** The options that turn the sample into clean text. */
public final class SampleText {
  private static final Pattern ESCAPE = Pattern.compile("\\e[\\[\\]]");

  private SampleText() {}

  /** Checks that the sample is text in the declared charset. No other charset is tried. */
  public static SuggestedOptions charset(Sample sample, Charset charset, List<String> notes)
      throws NoSuggestion {
    SuggestedOptions options =
        charset.equals(UTF_8)
            ? SuggestedOptions.NONE
            : SuggestedOptions.NONE.with("charset", charset.name());
    Sample.Reading<String> text = sample.texts(options);
    long lines = text.parsed().total();
    if (lines == 0) {
      throw new NoSuggestion("it is empty");
    }
    long undecodable =
        Share.of(text.rejects(), reject -> reject.reason() == Reason.BAD_ENCODING).hits();
    long binary = Share.of(text.rows(), SampleText::isBinary).hits();
    String advice = "If it is in another charset, name that with --charset";
    if (new Share(undecodable + binary, lines).isCommon()) {
      throw new NoSuggestion("it is not %s text. %s".formatted(charset.name(), advice));
    }
    if (undecodable > 0) {
      notes.add("Some lines of the log are not %s. %s.".formatted(charset.name(), advice));
    }
    return options;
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
