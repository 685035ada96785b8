package io.github.flinkgrok.cli.suggest.formats;

import io.github.flinkgrok.cli.suggest.sample.SuggestedOptions;
import io.github.flinkgrok.cli.suggest.values.Lists;
import io.github.flinkgrok.cli.suggest.values.Share;
import io.github.flinkgrok.parse.BareWords;
import io.github.flinkgrok.parse.parsers.KvSettings;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses the settings of the kv parser for some texts, and tells which of them are pairs. */
final class PairSyntax {
  private static final Pattern KEY = Pattern.compile("[\\p{L}_@][\\p{L}\\w.@/-]*");
  private static final Pattern TEXT_KEY = Pattern.compile("(?i)msg|message|text|reason|err(?:or)?");
  private static final Pattern NUMBER_AND_WORDS = Pattern.compile("(?s)-?[\\d.]+ .*");

  /** Empty for white space. */
  private final String separator;

  private final ParserTrial skippingWords;
  private final ParserTrial wordsAsKeys;
  private final ParserTrial wordsInValues;

  private PairSyntax(String separator) {
    this.separator = separator;
    skippingWords = parser(separator, BareWords.SKIP);
    wordsAsKeys = parser(separator, BareWords.KEY);
    wordsInValues = parser(separator, BareWords.VALUE);
  }

  /**
   * The syntax that finds the most pairs. White space wins only over a separator that finds fewer.
   */
  static PairSyntax of(List<String> texts) {
    List<String> some = Lists.spread(texts, 500);
    return Stream.of(", ", ",", ";", "|", "\t", "")
        .filter(separator -> separator.isEmpty() || standsBetweenPairs(separator, some))
        .map(PairSyntax::new)
        .max(Comparator.comparingLong(syntax -> some.stream().mapToLong(syntax::countPairs).sum()))
        .orElseThrow();
  }

  /** Whether a text starts with a pair, or has more pairs than other words. */
  boolean isPairs(String text) {
    long pairs = countPairs(text);
    return startsWithPair(text) || (pairs > 1 && 2 * pairs > wordsAsKeys.fields(text).size());
  }

  /** Whether a text is several pairs, with no words before them that the parser would drop. */
  boolean isOnlyPairs(String text) {
    return startsWithPair(text) && countPairs(text) > 1;
  }

  /** The options of a step, whose keys begin with {@code step}. */
  SuggestedOptions options(String step) {
    SuggestedOptions options = SuggestedOptions.NONE.with(step + "parser", "kv");
    return separator.isEmpty()
        ? options
        : options.with(step + "kv.pair-separator", separator.equals("\t") ? "tab" : separator);
  }

  /** Whether words after an unquoted value are mostly flags or prose, rather than part of it. */
  boolean hasWordsToSkip(List<String> texts) {
    if (!separator.isEmpty()) {
      return false;
    }
    long skip = 0;
    for (String text : texts) {
      List<Map.Entry<String, String>> plain = skippingWords.fields(text);
      List<Map.Entry<String, String>> extended = wordsInValues.fields(text);
      for (int i = 0; i < Math.min(plain.size(), extended.size()); i++) {
        Map.Entry<String, String> pair = extended.get(i);
        if (!pair.equals(plain.get(i))) {
          boolean isLast = i == plain.size() - 1;
          boolean belongs =
              TEXT_KEY.matcher(pair.getKey()).matches()
                  || (!isLast && !NUMBER_AND_WORDS.matcher(pair.getValue()).matches());
          skip += belongs ? -1 : 1;
        }
      }
    }
    return skip > 0;
  }

  private static ParserTrial parser(String separator, BareWords words) {
    List<String> separators = separator.isEmpty() ? List.of() : List.of(separator);
    return new ParserTrial(
        new KvSettings(separators, List.of("="), "", words, /* brackets= */ false));
  }

  private static boolean standsBetweenPairs(String separator, List<String> texts) {
    return Share.of(
            texts, Pattern.compile(Pattern.quote(separator) + " *" + KEY + "=").asPredicate())
        .isHalf();
  }

  private boolean startsWithPair(String text) {
    List<Map.Entry<String, String>> pairs = skippingWords.fields(text);
    return !pairs.isEmpty()
        && isKey(pairs.get(0))
        && text.stripLeading().startsWith(pairs.get(0).getKey() + "=");
  }

  private long countPairs(String text) {
    return skippingWords.fields(text).stream().filter(PairSyntax::isKey).count();
  }

  private static boolean isKey(Map.Entry<String, String> pair) {
    return KEY.matcher(pair.getKey()).matches();
  }
}
