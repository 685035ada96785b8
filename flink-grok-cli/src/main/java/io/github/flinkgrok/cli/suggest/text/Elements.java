package io.github.flinkgrok.cli.suggest.text;

import static io.github.flinkgrok.cli.suggest.text.Cuts.ALL;
import static io.github.flinkgrok.cli.suggest.text.Cuts.MOST;
import static io.github.flinkgrok.cli.suggest.text.HeaderStep.Evidence.ANCHOR;
import static io.github.flinkgrok.cli.suggest.text.HeaderStep.Evidence.FIRM;
import static io.github.flinkgrok.cli.suggest.text.HeaderStep.Evidence.WEAK;
import static io.github.flinkgrok.cli.suggest.text.Piece.text;
import static io.github.flinkgrok.cli.suggest.text.Piece.token;

import io.github.flinkgrok.cli.suggest.sample.Lists;
import io.github.flinkgrok.cli.suggest.sample.TimeShape;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Decides what element the lines have next, by trying the kinds from the most particular to any
 * word. A kind is recognised strictly, but written with a token that later lines will fit too.
 */
final class Elements {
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
  private static final Pattern PAIR =
      Pattern.compile("([A-Za-z]\\w{0,30})=(?:\"[^\"]*+\"|(?:[^\\s,;|]++|(?<=\\d),(?=\\d))*+)");
  private static final Pattern DOTTED =
      Pattern.compile("[A-Za-z_][\\w$-]*+(?:(?:\\.|::)[\\w$-]++){1,20}+");
  private static final Pattern STREAM = Pattern.compile("std(?:out|err) [PF]\\b");
  private static final Pattern DASHED = Pattern.compile("\\S++(?: \\S++){0,3}?(?= - )");
  private static final Pattern PREPOSITION = Pattern.compile("at|by|for|from|in|on|to");
  private static final Pattern WORD = Pattern.compile("[^\\s|;]++");

  private final List<String> lines;
  private final List<Piece> before;
  private final Separator last;
  private final int waiting;

  /** {@code waiting} is how many of the elements before are not yet proven. */
  Elements(List<String> lines, List<Piece> before, Separator last, int waiting) {
    this.lines = lines;
    this.before = before;
    this.last = last;
    this.waiting = waiting;
  }

  Optional<HeaderStep> next() {
    Optional<HeaderStep> cell = cell();
    return Stream.<Supplier<Optional<HeaderStep>>>of(
            this::time,
            () -> Levels.step(lines, before, waiting),
            () -> Brackets.step(lines, before),
            this::quoted,
            () -> simple(VERB, token("verb", "WORD"), text(" "), token("request", "NOTSPACE")),
            this::address,
            this::number,
            () -> simple(PLACE, token("file", "NOTSPACE"), text(":"), token("line", "INT")),
            this::pair,
            () -> Tags.step(lines, before, last, waiting),
            () -> simple(STREAM, token("stream", "WORD"), text(" "), token("part", "WORD")),
            () -> simple(ID, token("id", "NOTSPACE")),
            () -> cell,
            this::word)
        .flatMap(kind -> kind.get().stream())
        // Between delimiters, an element must fill its cell.
        .filter(step -> cell.isEmpty() || step.evidence() == ANCHOR || isClosed(step.separator()))
        .findFirst();
  }

  private boolean isClosed(Separator separator) {
    return separator.mark().equals(last.mark());
  }

  private Optional<HeaderStep> time() {
    boolean first = !Piece.hasTime(before);
    Cuts cuts = Cuts.of(lines, line -> TimeShape.at(line, 0).map(TimeShape::end).orElse(-1));
    if (cuts.share() < (first ? 0.3 : ALL)) {
      return Optional.empty();
    }
    Piece time = TimePattern.of(cuts.values());
    boolean soonAfter = waiting <= 1 && !Piece.has(before, "level") && last.mark().isEmpty();
    boolean anchors = !time.role().equals("date") && (first || soonAfter);
    // The library's seconds would take a comma and the number after it for their fraction.
    boolean endsAtComma =
        cuts.separator().grok().equals(",")
            && cuts.shareOfValues(value -> value.matches(".*:\\d\\d")) == 1;
    List<Piece> pieces = endsAtComma ? List.of(time, text("(?<=:\\d\\d)")) : List.of(time);
    return Optional.of(HeaderStep.required(anchors ? ANCHOR : FIRM, cuts, pieces));
  }

  private Optional<HeaderStep> quoted() {
    Cuts cuts = Cuts.of(lines, QUOTED);
    if (cuts.share() < ALL) {
      return Optional.empty();
    }
    boolean request =
        !Piece.has(before, "request") && cuts.shareOfValues(REQUEST.asMatchPredicate()) >= MOST;
    Piece inside = request ? new Piece("request", "%{HTTP_REQUEST_LINE}") : token("text", "DATA");
    boolean anchors = request && !Piece.has(before, "level");
    return Optional.of(
        HeaderStep.required(
            anchors ? ANCHOR : FIRM, cuts, List.of(text("\""), inside, text("\""))));
  }

  private Optional<HeaderStep> address() {
    Cuts cuts = Cuts.of(lines, ADDRESS);
    boolean hasPort = cuts.anyValue(value -> value.matches("[\\d.]+:\\d+"));
    return simple(ADDRESS, token("client", hasPort ? "NOTSPACE" : "IP"));
  }

  private Optional<HeaderStep> number() {
    Cuts cuts = Cuts.of(lines, NUMBER);
    if (cuts.share() < ALL || !cuts.anyValue(value -> !value.equals("-"))) {
      return Optional.empty();
    }
    // Unless commas divide the fields, 1,5 and 1,512 are not two numbers.
    if (!last.mark().equals(",") && lines.stream().anyMatch(NUMBER_WITH_COMMA.asPredicate())) {
      return Optional.empty();
    }
    Piece number = token("number", cuts.anyValue(value -> value.contains(".")) ? "NUMBER" : "INT");
    List<Piece> pieces =
        cuts.anyValue("-"::equals) ? List.of(text("(?:"), number, text("|-)")) : List.of(number);
    // A few messages may all start with a count by chance.
    boolean mayBeCount =
        lines.size() < FEW_LINES
            && Piece.has(before, "level")
            && !Piece.has(before, "request")
            && cuts.separator().mark().isEmpty()
            && cuts.values().stream().distinct().count() == lines.size()
            && Lists.share(cuts.rests(), rest -> rest.matches("(?s)\\p{Ll}.*")) >= MOST;
    return Optional.of(HeaderStep.required(mayBeCount ? WEAK : FIRM, cuts, pieces));
  }

  /** {@code key=value}, with one key on all lines. */
  private Optional<HeaderStep> pair() {
    Cuts cuts = Cuts.of(lines, PAIR);
    List<String> keys =
        Lists.byFrequency(cuts.values().stream().map(pair -> pair.substring(0, pair.indexOf('='))));
    if (keys.size() != 1) {
      return Optional.empty();
    }
    String key = keys.get(0);
    if (!cuts.anyValue(pair -> pair.endsWith("\""))) {
      boolean mayBeEmpty = cuts.anyValue(pair -> pair.endsWith("="));
      return simple(PAIR, text(key + "="), token(key, mayBeEmpty ? "DATA" : cuts.wordToken()));
    }
    return cuts.anyValue(pair -> !pair.endsWith("\""))
        ? Optional.empty()
        : simple(PAIR, text(key + "=\""), token(key, "DATA"), text("\""));
  }

  /** The text up to the next delimiter, unless it is prose. */
  private Optional<HeaderStep> cell() {
    if (!last.isDelimiter() && !last.mark().equals("-")) {
      return Optional.empty();
    }
    String end = last.mark().equals("-") ? " - " : Pattern.quote(last.mark());
    Cuts cuts = Cuts.of(lines, Pattern.compile(".{0,120}?(?= *" + end + ")"));
    return cuts.share() >= ALL && cuts.shareOfValues(v -> v.split(" ", 3).length < 3) >= 0.8
        ? Optional.of(HeaderStep.required(FIRM, cuts, List.of(token(roleOf(cuts), "DATA"))))
        : Optional.empty();
  }

  private Optional<HeaderStep> word() {
    Cuts words = Cuts.of(lines, WORD);
    if (words.share() < ALL) {
      return Optional.empty();
    }
    Cuts dashed = Cuts.of(lines, DASHED);
    if (words.separator().mark().isEmpty()
        && dashed.share() >= ALL
        && dashed.shareOfValues(value -> !value.contains(" ")) >= 0.3) {
      return Optional.of(HeaderStep.required(FIRM, dashed, List.of(token(roleOf(dashed), "DATA"))));
    }
    String first = words.values().get(0);
    if (PREPOSITION.matcher(first).matches() && words.shareOfValues(first::equals) == 1) {
      return Optional.of(HeaderStep.required(WEAK, words, List.of(text(first))));
    }
    // .NET puts the logger and a number at the end of an event's first line.
    if (words.shareOfValues(DOTTED.asPredicate()) >= MOST
        && Lists.share(lines, line -> line.matches("(?s)\\S++\\n .*")) >= ALL) {
      return Optional.of(HeaderStep.required(ANCHOR, words, List.of(token("logger", "NOTSPACE"))));
    }
    String role = roleOf(words);
    boolean standsOut =
        words.separator().padded()
            || !words.separator().mark().isEmpty()
            || role.equals("verb")
            || (role.equals("logger") && Piece.has(before, "level"));
    Piece word = token(role, words.wordToken());
    return Optional.of(HeaderStep.required(standsOut ? FIRM : WEAK, words, List.of(word)));
  }

  private String roleOf(Cuts words) {
    if (words.shareOfValues(value -> VERB.matcher(value + " /").matches()) >= ALL) {
      return "verb";
    }
    if (words.shareOfValues(DOTTED.asMatchPredicate()) >= MOST && Piece.hasTime(before)) {
      return "logger";
    }
    // Plain words that vary, or are capitalised, more likely start a sentence than name a host.
    String plain = words.values().stream().distinct().count() > 1 ? "[A-Za-z]" : "[A-Z]";
    Pattern word = Pattern.compile(plain + "[a-z]+");
    return words.shareOfValues(word.asMatchPredicate()) >= MOST ? "word" : "field";
  }

  private Optional<HeaderStep> simple(Pattern value, Piece... pieces) {
    Cuts cuts = Cuts.of(lines, value);
    return cuts.share() >= ALL
        ? Optional.of(HeaderStep.required(FIRM, cuts, List.of(pieces)))
        : Optional.empty();
  }
}
