package io.github.flinkgrok.cli.suggest.header;

import static io.github.flinkgrok.cli.suggest.header.HeaderElement.Evidence.ANCHOR;

import io.github.flinkgrok.cli.suggest.values.Grok;
import io.github.flinkgrok.cli.suggest.values.Lists;
import io.github.flinkgrok.cli.suggest.values.Share;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises a level: a word or a letter, alone or joined to a name. */
public final class Levels {
  private static final String USUAL =
      "trace|debug|info|information|notice|warn|warning|error|critical|crit|fatal|alert|emerg";
  private static final String RARER =
      "finest|finer|fine|config|severe|verbose|informational|emergency|panic|dpanic|success|failure"
          + "|fail|err|note|system|log|statement|detail|hint|trc|dbg|vrb|inf|wrn|ftl|trce|dbug|debu"
          + "|erro|fata";

  private static final String WORD = "(?i:" + USUAL + "|" + RARER + ")\\b";

  private static final Pattern ANY = Pattern.compile(WORD);
  private static final Pattern ONE_OF_LOGLEVEL = Pattern.compile("(?i:" + USUAL + ")");

  private static final Pattern LETTER = Pattern.compile("[VTDINWEFACOR]\\b");
  private static final Pattern ANY_OR_CAPITALS = Pattern.compile(WORD + "|[A-Z][A-Z\\d_]{2,}+");
  private static final Pattern STARRED = Pattern.compile("\\*" + WORD + "\\*");
  private static final Pattern AFTER_NAME =
      Pattern.compile(
          "(?:[\\w#-]++[ .]){0,3}[\\w#-]*+([./:])((?=[A-Z])"
              + WORD
              + "|(?:"
              + USUAL
              + ")\\b)(?![./])");
  private static final Pattern BEFORE_NAME =
      Pattern.compile("(?=[A-Z])(?:" + WORD + "|[VDIWEF])/(?:[^:\\n]{1,60}+(?=: )|\\S++$)");

  private static final Pattern EARLY =
      Pattern.compile("(?:\\S.{0,40}?\\W|\\W)?(?=[A-Z]{3}|\\w+[:\\]])" + WORD);
  private static final Pattern AFTER_PAIRS =
      Pattern.compile("(?:\\S++ ++){1,3}\\[?(?=[A-Z]{3})" + WORD);

  private Levels() {}

  /** Whether a level stands near the start of a line. */
  public static boolean occursEarly(String line) {
    return EARLY.matcher(line).lookingAt();
  }

  static boolean followsPairs(String line) {
    return AFTER_PAIRS.matcher(line).lookingAt();
  }

  /**
   * {@code unconfirmed} is how many of the elements before are not yet known to belong to the
   * header.
   */
  static Optional<HeaderElement> find(
      List<String> lines, List<PatternPiece> before, int unconfirmed) {
    if (PatternPiece.has(before, "level")) {
      return Optional.empty();
    }
    return word(lines, before, unconfirmed)
        .or(() -> letter(lines, before, unconfirmed))
        .or(() -> starred(lines))
        .or(() -> afterName(lines))
        .or(() -> beforeName(lines));
  }

  private static Optional<HeaderElement> word(
      List<String> lines, List<PatternPiece> before, int unconfirmed) {
    LeadingValues words = LeadingValues.of(lines, ANY);
    LeadingValues withCustom = LeadingValues.of(lines, ANY_OR_CAPITALS);
    boolean onAll = words.share().isNearlyAll() || withCustom.share().isNearlyAll();
    // "error" further into a line, or "System" at its start, is more often a word of the message.
    boolean lowerCase = words.shareOfValues(word -> Character.isLowerCase(word.charAt(0))).isMost();
    boolean standsOut =
        words.anyValue(word -> word.matches("[A-Z]+|(?i:" + USUAL + ")"))
            || !words.separator().mark().isEmpty()
            || words.rests().stream().allMatch(String::isEmpty);
    Share share = words.share();
    boolean enough = onAll ? share.isCommon() : unconfirmed > 0 ? share.isLarge() : share.isMost();
    if (!enough || (lowerCase && unconfirmed > 1) || !standsOut) {
      return Optional.empty();
    }
    LeadingValues leading = withCustom.share().hits() > share.hits() ? withCustom : words;
    // An optional WORD would take the first word of any message.
    return Optional.of(
        PatternPiece.hasTime(before) && !onAll
            ? HeaderElement.optional(
                ANCHOR, words, List.of(PatternPiece.token("level", "LOGLEVEL")))
            : HeaderElement.required(ANCHOR, leading, List.of(token(leading.values()))));
  }

  private static Optional<HeaderElement> letter(
      List<String> lines, List<PatternPiece> before, int unconfirmed) {
    LeadingValues letters = LeadingValues.of(lines, LETTER);
    long usual = letters.values().stream().distinct().filter("DIWE"::contains).count();
    boolean afterTime = PatternPiece.hasTime(before) && unconfirmed <= 1;
    return letters.share().isNearlyAll() && usual >= (afterTime ? 1 : 2)
        ? Optional.of(
            HeaderElement.required(ANCHOR, letters, List.of(PatternPiece.token("level", "WORD"))))
        : Optional.empty();
  }

  private static Optional<HeaderElement> starred(List<String> lines) {
    LeadingValues leading = LeadingValues.of(lines, STARRED);
    PatternPiece star = PatternPiece.text("\\*");
    return leading.share().isNearlyAll()
        ? Optional.of(
            HeaderElement.required(
                ANCHOR, leading, List.of(star, PatternPiece.token("level", "WORD"), star)))
        : Optional.empty();
  }

  /** As in {@code app.ERROR} or {@code main/INFO}. */
  private static Optional<HeaderElement> afterName(List<String> lines) {
    LeadingValues leading = LeadingValues.of(lines, AFTER_NAME);
    List<Matcher> found =
        leading.values().stream().map(AFTER_NAME::matcher).filter(Matcher::matches).toList();
    if (!leading.share().isLarge() || found.isEmpty()) {
      return Optional.empty();
    }
    String joint = Lists.byFrequency(found.stream().map(each -> each.group(1))).get(0);
    PatternPiece level = token(found.stream().map(each -> each.group(2)).toList());
    List<PatternPiece> pieces =
        List.of(
            PatternPiece.token("logger", "DATA"), PatternPiece.text(Grok.literal(joint)), level);
    return Optional.of(HeaderElement.required(ANCHOR, leading, pieces));
  }

  /** As in {@code INFO/Main} or {@code D/Audio}. */
  private static Optional<HeaderElement> beforeName(List<String> lines) {
    LeadingValues leading = LeadingValues.of(lines, BEFORE_NAME);
    List<PatternPiece> pieces =
        List.of(
            PatternPiece.token("level", "WORD"),
            PatternPiece.text("/"),
            PatternPiece.token("logger", "DATA"));
    return leading.share().isLarge()
        ? Optional.of(HeaderElement.required(ANCHOR, leading, pieces))
        : Optional.empty();
  }

  public static boolean isLevel(String text) {
    return ANY.matcher(text.strip()).matches();
  }

  /** A log with one level that LOGLEVEL lacks will have more. */
  private static PatternPiece token(List<String> levels) {
    boolean usual = levels.stream().allMatch(ONE_OF_LOGLEVEL.asMatchPredicate());
    return PatternPiece.token("level", usual ? "LOGLEVEL" : "WORD");
  }
}
