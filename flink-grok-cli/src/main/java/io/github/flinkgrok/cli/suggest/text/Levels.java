package io.github.flinkgrok.cli.suggest.text;

import static io.github.flinkgrok.cli.suggest.text.Cuts.ALL;
import static io.github.flinkgrok.cli.suggest.text.Cuts.MOST;
import static io.github.flinkgrok.cli.suggest.text.HeaderStep.Evidence.ANCHOR;
import static io.github.flinkgrok.cli.suggest.text.HeaderStep.Evidence.FIRM;

import io.github.flinkgrok.cli.suggest.sample.Grok;
import io.github.flinkgrok.cli.suggest.sample.Lists;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises a level: a word, a letter or a sign, alone or joined to a name. */
public final class Levels {
  private static final String USUAL =
      "trace|debug|info|information|notice|warn|warning|error|critical|crit|fatal|alert|emerg";
  private static final String RARER =
      "finest|finer|fine|config|severe|verbose|informational|emergency|panic|dpanic|success|failure"
          + "|fail|err|note|system|log|statement|detail|hint|trc|dbg|vrb|inf|wrn|ftl|trce|dbug|debu"
          + "|erro|fata";

  /** A regex. */
  static final String WORD = "(?i:" + USUAL + "|" + RARER + ")\\b";

  private static final Pattern ANY = Pattern.compile(WORD);
  private static final Pattern ONE_OF_LOGLEVEL = Pattern.compile("(?i:" + USUAL + ")");

  private static final Pattern LETTER = Pattern.compile("[VTDINWEFACOR]\\b");
  private static final Pattern ANY_OR_CAPITALS = Pattern.compile(WORD + "|[A-Z][A-Z\\d_]{2,}+");
  private static final Pattern STARRED = Pattern.compile("\\*" + WORD + "\\*");
  private static final Pattern SIGN = Pattern.compile("[-.*#](?= )");
  private static final Pattern AFTER_NAME =
      Pattern.compile(
          "(?:[\\w#-]++[ .]){0,3}[\\w#-]*+([./:])((?=[A-Z])"
              + WORD
              + "|(?:"
              + USUAL
              + ")\\b)(?![./])");
  private static final Pattern BEFORE_NAME =
      Pattern.compile("(?=[A-Z])(?:" + WORD + "|[VDIWEF])/(?:[^:\\n]{1,60}+(?=: )|\\S++$)");

  private Levels() {}

  /** {@code waiting} is how many of the elements before are not yet proven. */
  static Optional<HeaderStep> step(List<String> lines, List<Piece> before, int waiting) {
    if (Piece.has(before, "level")) {
      return Optional.empty();
    }
    return word(lines, before, waiting)
        .or(() -> letter(lines, before, waiting))
        .or(() -> sign(lines, before))
        .or(() -> starred(lines))
        .or(() -> afterName(lines))
        .or(() -> beforeName(lines));
  }

  private static Optional<HeaderStep> word(List<String> lines, List<Piece> before, int waiting) {
    Cuts words = Cuts.of(lines, ANY);
    Cuts withOwn = Cuts.of(lines, ANY_OR_CAPITALS);
    boolean onAll = Math.max(words.share(), withOwn.share()) >= ALL;
    // "error" further into a line, or "System" at its start, is more often a word of the message.
    boolean lowerCase = words.shareOfValues(word -> Character.isLowerCase(word.charAt(0))) > 0.5;
    boolean standsOut =
        words.anyValue(word -> word.matches("[A-Z]+|(?i:" + USUAL + ")"))
            || !words.separator().mark().isEmpty()
            || words.rests().stream().allMatch(String::isEmpty);
    double needed = onAll ? 0.3 : waiting > 0 ? 0.9 : MOST;
    if (words.share() < needed || (lowerCase && waiting > 1) || !standsOut) {
      return Optional.empty();
    }
    Cuts cuts = withOwn.share() > words.share() ? withOwn : words;
    // An optional WORD would take the first word of any message.
    return Optional.of(
        Piece.hasTime(before) && !onAll
            ? HeaderStep.optional(ANCHOR, words, List.of(Piece.token("level", "LOGLEVEL")))
            : HeaderStep.required(ANCHOR, cuts, List.of(token(cuts.values()))));
  }

  private static Optional<HeaderStep> letter(List<String> lines, List<Piece> before, int waiting) {
    Cuts letters = Cuts.of(lines, LETTER);
    long usual = letters.values().stream().distinct().filter("DIWE"::contains).count();
    boolean afterTime = Piece.hasTime(before) && waiting <= 1;
    return letters.share() >= ALL && usual >= (afterTime ? 1 : 2)
        ? Optional.of(HeaderStep.required(ANCHOR, letters, List.of(Piece.token("level", "WORD"))))
        : Optional.empty();
  }

  /** As Redis writes it. */
  private static Optional<HeaderStep> sign(List<String> lines, List<Piece> before) {
    Cuts signs = Cuts.of(lines, SIGN);
    return signs.share() >= ALL && signs.anyValue("*"::equals) && Piece.hasTime(before)
        ? Optional.of(HeaderStep.required(FIRM, signs, List.of(Piece.group("level", "[-.*#]"))))
        : Optional.empty();
  }

  private static Optional<HeaderStep> starred(List<String> lines) {
    Cuts cuts = Cuts.of(lines, STARRED);
    Piece star = Piece.text("\\*");
    return cuts.share() >= ALL
        ? Optional.of(
            HeaderStep.required(ANCHOR, cuts, List.of(star, Piece.token("level", "WORD"), star)))
        : Optional.empty();
  }

  /** As in {@code app.ERROR} or {@code main/INFO}. */
  private static Optional<HeaderStep> afterName(List<String> lines) {
    Cuts cuts = Cuts.of(lines, AFTER_NAME);
    List<Matcher> found =
        cuts.values().stream().map(AFTER_NAME::matcher).filter(Matcher::matches).toList();
    if (cuts.share() < 0.9 || found.isEmpty()) {
      return Optional.empty();
    }
    String joint = Lists.byFrequency(found.stream().map(each -> each.group(1))).get(0);
    Piece level = token(found.stream().map(each -> each.group(2)).toList());
    List<Piece> pieces =
        List.of(Piece.token("logger", "DATA"), Piece.text(Grok.literal(joint)), level);
    return Optional.of(HeaderStep.required(ANCHOR, cuts, pieces));
  }

  /** As in {@code INFO/Main} or {@code D/Audio}. */
  private static Optional<HeaderStep> beforeName(List<String> lines) {
    Cuts cuts = Cuts.of(lines, BEFORE_NAME);
    List<Piece> pieces =
        List.of(Piece.token("level", "WORD"), Piece.text("/"), Piece.token("logger", "DATA"));
    return cuts.share() >= 0.9
        ? Optional.of(HeaderStep.required(ANCHOR, cuts, pieces))
        : Optional.empty();
  }

  public static boolean isLevel(String text) {
    return ANY.matcher(text.strip()).matches();
  }

  /** A log with one level that LOGLEVEL lacks will have more. */
  private static Piece token(List<String> levels) {
    boolean usual = levels.stream().allMatch(ONE_OF_LOGLEVEL.asMatchPredicate());
    return Piece.token("level", usual ? "LOGLEVEL" : "WORD");
  }
}
