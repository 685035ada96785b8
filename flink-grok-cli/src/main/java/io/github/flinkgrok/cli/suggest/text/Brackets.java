package io.github.flinkgrok.cli.suggest.text;

import static io.github.flinkgrok.cli.suggest.text.Piece.text;

import io.github.flinkgrok.cli.suggest.sample.Grok;
import io.github.flinkgrok.cli.suggest.sample.Lists;
import io.github.flinkgrok.cli.suggest.text.HeaderStep.Evidence;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** An element in brackets. Its inside is walked like a line, for a time, a level or a number. */
final class Brackets {
  private static final List<String> PAIRS = List.of("[]", "()", "<>", "{}");
  private static final int DEEPEST = 3;
  private static final Pattern THREAD =
      Pattern.compile("(?i)^main$|thread|pool|worker|exec|handler");
  private static final Pattern LOGGER =
      Pattern.compile("[A-Za-z_][\\w$]*+(?:[.:]++[\\w$]++){1,20}");

  private Brackets() {}

  static Optional<HeaderStep> step(List<String> lines, List<Piece> before) {
    return PAIRS.stream().flatMap(pair -> step(lines, before, pair).stream()).findFirst();
  }

  private static Optional<HeaderStep> step(List<String> lines, List<Piece> before, String pair) {
    Cuts cuts = Cuts.of(lines, line -> end(line, pair));
    if (cuts.share() < 0.3) {
      return Optional.empty();
    }
    List<String> insides = cuts.values().stream().map(v -> v.substring(1, v.length() - 1)).toList();
    Header inner = Header.of(insides.stream().map(String::strip).toList(), before);
    boolean newTime = Piece.hasTime(inner.pieces()) && !Piece.hasTime(before);
    boolean anchors = newTime || Piece.has(inner.pieces(), "level");
    // JSON is a message.
    if ((!newTime && cuts.share() < 0.8) || cuts.anyValue(value -> value.startsWith("{\""))) {
      return Optional.empty();
    }
    boolean typed =
        Piece.has(inner.pieces(), "number", "client", "file", "timestamp", "date")
            && inner.rests().size() == insides.size()
            && inner.rests().stream().allMatch(String::isEmpty);

    if (pair.equals("<>") && before.isEmpty() && !anchors && !typed) {
      return Optional.empty(); // A tag of XML.
    }
    List<Piece> pieces = new ArrayList<>();
    pieces.add(text(Grok.literal(pair.substring(0, 1)) + padding(insides, "^ ")));
    if (anchors || typed) {
      pieces.addAll(inner.withRest("context", "DATA"));
    } else {
      pieces.add(opaque(insides, pair, cuts.separator(), before));
    }
    pieces.add(text(padding(insides, " $") + Grok.literal(pair.substring(1))));
    Evidence evidence = anchors ? Evidence.ANCHOR : Evidence.FIRM;
    return Optional.of(
        newTime
            ? HeaderStep.required(evidence, cuts, pieces)
            : HeaderStep.lenient(evidence, cuts, pieces));
  }

  private static Piece opaque(
      List<String> insides, String pair, Separator separator, List<Piece> before) {
    String role = "context";
    if (Lists.share(insides, inside -> LOGGER.matcher(inside.strip()).matches()) >= 0.6) {
      role = "logger";
    } else if (insides.stream().anyMatch(THREAD.asPredicate()) && !Piece.has(before, "thread")) {
      role = "thread";
    }
    // DATA stops at an inner bracket if what follows that looks like the separator.
    String close = pair.substring(1);
    boolean stopsEarly =
        separator.mark().isEmpty()
            && insides.stream().anyMatch(inside -> inside.contains(close + " "));
    if (!stopsEarly) {
      return Piece.token(role, "DATA");
    }
    String other = "[^" + Grok.literal(pair) + "]";
    String inside = other + "*";
    for (int depth = 1; depth < DEEPEST; depth++) {
      String nested = Grok.literal(pair.substring(0, 1)) + inside + Grok.literal(close);
      inside = "(?:" + other + "|" + nested + ")*";
    }
    return Piece.group(role, inside);
  }

  private static String padding(List<String> insides, String regex) {
    return insides.stream().anyMatch(Pattern.compile(regex).asPredicate()) ? " *" : "";
  }

  private static int end(String line, String pair) {
    int depth = 0;
    for (int i = 0; i < line.length() && line.charAt(i) != '\n' && depth <= DEEPEST; i++) {
      depth += line.charAt(i) == pair.charAt(0) ? 1 : line.charAt(i) == pair.charAt(1) ? -1 : 0;
      if (depth <= 0) {
        return i == 0 ? -1 : i + 1;
      }
    }
    return -1;
  }
}
