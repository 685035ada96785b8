package io.github.flinkgrok.cli.suggest.header;

import static io.github.flinkgrok.cli.suggest.header.HeaderElement.Evidence.ANCHOR;
import static io.github.flinkgrok.cli.suggest.header.HeaderElement.Evidence.FIRM;
import static io.github.flinkgrok.cli.suggest.header.HeaderElement.Evidence.WEAK;
import static io.github.flinkgrok.cli.suggest.header.PatternPiece.text;
import static io.github.flinkgrok.cli.suggest.header.PatternPiece.token;

import io.github.flinkgrok.cli.suggest.values.KnownTimes;
import io.github.flinkgrok.cli.suggest.values.Share;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Decides what element the lines have next, by trying the kinds from the most specific to any word.
 * A kind is recognised strictly, but written with a token that later lines will fit too.
 */
final class ElementFinder {
  private static final int FEW_LINES = 20;

  private static final Pattern REQUEST = Pattern.compile("\"(?:[A-Z]{3,10} \\S++[^\"]*+)\"");
  private static final Pattern QUOTED = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.){0,200}+\"");
  private static final Pattern VERB =
      Pattern.compile("(?:GET|POST|PUT|HEAD|DELETE|PATCH|OPTIONS) /\\S*+");
  private static final Pattern NUMBER = Pattern.compile("-?\\d++(?:\\.\\d++)?+(?!:\\S)|-(?!\\S)");
  private static final Pattern NUMBER_WITH_COMMA =
      Pattern.compile("^-?[\\d.]++(?:,\\d{3}){0,9},\\d[\\d.]*+(?!,\\S)");
  private static final Pattern ADDRESS =
      Pattern.compile("\\d{1,3}(?:\\.\\d{1,3}){3}(?::\\d++)?+|(?=\\S*::|(?:\\w+:){7})[0-9a-f:.]++");
  private static final Pattern ID = Pattern.compile("(?:\\w{1,8}-)?(?=\\S*\\d)[0-9a-fA-F-]{8,}+");
  private static final Pattern PLACE = Pattern.compile("[\\w./@-]+\\.[a-z]{1,5}:\\d++");
  private static final Pattern PAIR = Pattern.compile("[A-Za-z][\\w.-]*=");
  private static final Pattern DOTTED =
      Pattern.compile("[A-Za-z_][\\w$-]*+(?:(?:\\.|::)[\\w$-]++){1,20}+");
  private static final Pattern DASHED = Pattern.compile("\\S++(?: \\S++){0,3}?(?= - )");
  private static final Pattern PREPOSITION = Pattern.compile("at|by|for|from|in|on|to");
  private static final Pattern WORD = Pattern.compile("[^\\s|;]++");

  private final List<String> lines;
  private final List<PatternPiece> before;
  private final Separator last;
  private final int unconfirmed;

  /**
   * {@code unconfirmed} is how many of the elements before are not yet known to belong to the
   * header.
   */
  ElementFinder(List<String> lines, List<PatternPiece> before, Separator last, int unconfirmed) {
    this.lines = lines;
    this.before = before;
    this.last = last;
    this.unconfirmed = unconfirmed;
  }

  Optional<HeaderElement> next() {
    // Pairs are left in the message for the kv parser, unless the time or level is yet to come.
    if (PatternPiece.hasTime(before)
        && Share.of(lines, line -> PAIR.matcher(line).lookingAt()).isMost()
        && !Share.of(lines, Levels::followsPairs).isLarge()) {
      return Optional.empty();
    }
    Optional<HeaderElement> cell = cell();
    return Stream.<Supplier<Optional<HeaderElement>>>of(
            this::time,
            () -> Levels.find(lines, before, unconfirmed),
            () -> Brackets.find(lines, before),
            this::quoted,
            () -> simple(VERB, token("verb", "WORD"), text(" "), token("request", "NOTSPACE")),
            this::address,
            this::number,
            () -> simple(PLACE, token("file", "NOTSPACE"), text(":"), token("line", "INT")),
            () -> NameTags.find(lines, before, last, unconfirmed),
            () -> simple(ID, token("id", "NOTSPACE")),
            () -> cell,
            this::word)
        .flatMap(kind -> kind.get().stream())
        // Between delimiters, an element must fill its cell.
        .filter(
            element ->
                cell.isEmpty() || element.evidence() == ANCHOR || isClosed(element.separator()))
        .findFirst();
  }

  private boolean isClosed(Separator separator) {
    return separator.mark().equals(last.mark());
  }

  private Optional<HeaderElement> time() {
    boolean first = !PatternPiece.hasTime(before);
    LeadingValues leading = LeadingValues.of(lines, KnownTimes::lengthAtStart);
    if (first ? !leading.share().isCommon() : !leading.share().isNearlyAll()) {
      return Optional.empty();
    }
    PatternPiece time = TimePattern.of(leading.values());
    boolean soonAfter =
        unconfirmed <= 1 && !PatternPiece.has(before, "level") && last.mark().isEmpty();
    boolean anchors = !time.role().equals("date") && (first || soonAfter);
    // The library's seconds would take a comma and the number after it for their fraction.
    boolean endsAtComma =
        leading.separator().grok().equals(",")
            && leading.shareOfValues(value -> value.matches(".*:\\d\\d")).isAll();
    List<PatternPiece> pieces = endsAtComma ? List.of(time, text("(?<=:\\d\\d)")) : List.of(time);
    return Optional.of(HeaderElement.required(anchors ? ANCHOR : FIRM, leading, pieces));
  }

  private Optional<HeaderElement> quoted() {
    LeadingValues leading = LeadingValues.of(lines, QUOTED);
    if (!leading.share().isNearlyAll()) {
      return Optional.empty();
    }
    boolean request =
        !PatternPiece.has(before, "request")
            && leading.shareOfValues(REQUEST.asMatchPredicate()).isMost();
    PatternPiece inside =
        request ? new PatternPiece("request", "%{HTTP_REQUEST_LINE}") : token("text", "DATA");
    boolean anchors = request && !PatternPiece.has(before, "level");
    return Optional.of(
        HeaderElement.required(
            anchors ? ANCHOR : FIRM, leading, List.of(text("\""), inside, text("\""))));
  }

  private Optional<HeaderElement> address() {
    LeadingValues leading = LeadingValues.of(lines, ADDRESS);
    boolean hasPort = leading.anyValue(value -> value.matches("[\\d.]+:\\d+"));
    return simple(ADDRESS, token("clientip", hasPort ? "NOTSPACE" : "IP"));
  }

  private Optional<HeaderElement> number() {
    LeadingValues leading = LeadingValues.of(lines, NUMBER);
    if (!leading.share().isNearlyAll() || !leading.anyValue(value -> !value.equals("-"))) {
      return Optional.empty();
    }
    // Unless commas divide the fields, 1,5 and 1,512 are not two numbers.
    if (!last.mark().equals(",") && lines.stream().anyMatch(NUMBER_WITH_COMMA.asPredicate())) {
      return Optional.empty();
    }
    PatternPiece number =
        token("number", leading.anyValue(value -> value.contains(".")) ? "NUMBER" : "INT");
    List<PatternPiece> pieces =
        leading.anyValue("-"::equals) ? List.of(text("(?:"), number, text("|-)")) : List.of(number);
    // A few messages may all start with a count by chance.
    boolean mayBeCount =
        lines.size() < FEW_LINES
            && PatternPiece.has(before, "level")
            && !PatternPiece.has(before, "request")
            && leading.separator().mark().isEmpty()
            && leading.values().stream().distinct().count() == lines.size()
            && Share.of(leading.rests(), rest -> rest.matches("(?s)\\p{Ll}.*")).isMost();
    return Optional.of(HeaderElement.required(mayBeCount ? WEAK : FIRM, leading, pieces));
  }

  /** The text up to the next delimiter, unless it is prose. */
  private Optional<HeaderElement> cell() {
    if (!last.isDelimiter() && !last.mark().equals("-")) {
      return Optional.empty();
    }
    String end = last.mark().equals("-") ? " - " : Pattern.quote(last.mark());
    LeadingValues leading = LeadingValues.of(lines, Pattern.compile(".{0,120}?(?= *" + end + ")"));
    return leading.share().isNearlyAll()
            && leading.shareOfValues(v -> v.split(" ", 3).length < 3).isMost()
        ? Optional.of(
            HeaderElement.required(FIRM, leading, List.of(token(roleOf(leading), "DATA"))))
        : Optional.empty();
  }

  private Optional<HeaderElement> word() {
    LeadingValues words = LeadingValues.of(lines, WORD);
    if (!words.share().isNearlyAll()) {
      return Optional.empty();
    }
    LeadingValues dashed = LeadingValues.of(lines, DASHED);
    if (words.separator().mark().isEmpty()
        && dashed.share().isNearlyAll()
        && dashed.shareOfValues(value -> !value.contains(" ")).isCommon()) {
      return Optional.of(
          HeaderElement.required(FIRM, dashed, List.of(token(roleOf(dashed), "DATA"))));
    }
    String first = words.values().get(0);
    if (PREPOSITION.matcher(first).matches() && words.shareOfValues(first::equals).isAll()) {
      return Optional.of(HeaderElement.required(WEAK, words, List.of(text(first))));
    }
    // .NET puts the logger and a number at the end of an event's first line.
    if (words.shareOfValues(DOTTED.asPredicate()).isMost()
        && Share.of(lines, line -> line.matches("(?s)\\S++\\n .*")).isNearlyAll()) {
      return Optional.of(
          HeaderElement.required(ANCHOR, words, List.of(token("logger", "NOTSPACE"))));
    }
    String role = roleOf(words);
    boolean standsOut =
        words.separator().padded()
            || !words.separator().mark().isEmpty()
            || role.equals("verb")
            || (role.equals("logger") && PatternPiece.has(before, "level"));
    PatternPiece word = token(role, words.wordToken());
    return Optional.of(HeaderElement.required(standsOut ? FIRM : WEAK, words, List.of(word)));
  }

  private String roleOf(LeadingValues words) {
    if (words.shareOfValues(value -> VERB.matcher(value + " /").matches()).isNearlyAll()) {
      return "verb";
    }
    if (words.shareOfValues(DOTTED.asMatchPredicate()).isMost() && PatternPiece.hasTime(before)) {
      return "logger";
    }
    // Plain words that vary, or are capitalised, more likely start a sentence than name a host.
    String plain = words.values().stream().distinct().count() > 1 ? "[A-Za-z]" : "[A-Z]";
    Pattern word = Pattern.compile(plain + "[a-z]+");
    return words.shareOfValues(word.asMatchPredicate()).isMost() ? "word" : "field";
  }

  private Optional<HeaderElement> simple(Pattern value, PatternPiece... pieces) {
    LeadingValues leading = LeadingValues.of(lines, value);
    return leading.share().isNearlyAll()
        ? Optional.of(HeaderElement.required(FIRM, leading, List.of(pieces)))
        : Optional.empty();
  }
}
