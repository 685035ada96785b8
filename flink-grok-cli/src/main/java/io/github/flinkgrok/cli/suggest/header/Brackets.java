package io.github.flinkgrok.cli.suggest.header;

import static io.github.flinkgrok.cli.suggest.header.PatternPiece.text;

import io.github.flinkgrok.cli.suggest.header.HeaderElement.Evidence;
import io.github.flinkgrok.cli.suggest.values.Grok;
import io.github.flinkgrok.cli.suggest.values.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * An element in brackets. Its content is read like a header, to find a time, a level or a number.
 */
final class Brackets {
  private static final List<String> PAIRS = List.of("[]", "()", "<>", "{}");
  private static final int MAX_DEPTH = 3;
  private static final Pattern THREAD =
      Pattern.compile("(?i)^main$|thread|pool|worker|exec|handler");
  private static final Pattern LOGGER =
      Pattern.compile("[A-Za-z_][\\w$]*+(?:[.:]++[\\w$]++){1,20}");

  private Brackets() {}

  static Optional<HeaderElement> find(List<String> lines, List<PatternPiece> before) {
    return PAIRS.stream().flatMap(pair -> find(lines, before, pair).stream()).findFirst();
  }

  private static Optional<HeaderElement> find(
      List<String> lines, List<PatternPiece> before, String pair) {
    LeadingValues leading = LeadingValues.of(lines, line -> end(line, pair));
    if (!leading.share().isCommon()) {
      return Optional.empty();
    }
    List<String> insides =
        leading.values().stream().map(v -> v.substring(1, v.length() - 1)).toList();
    LineHeader inner = LineHeader.of(insides.stream().map(String::strip).toList(), before);
    boolean newTime = PatternPiece.hasTime(inner.pieces()) && !PatternPiece.hasTime(before);
    boolean anchors = newTime || PatternPiece.has(inner.pieces(), "level");
    // JSON is a message.
    if ((!newTime && !leading.share().isMost())
        || leading.anyValue(value -> value.startsWith("{\""))) {
      return Optional.empty();
    }
    boolean typed =
        PatternPiece.has(inner.pieces(), "number", "clientip", "file", "timestamp", "date")
            && inner.rests().size() == insides.size()
            && inner.rests().stream().allMatch(String::isEmpty);

    if (pair.equals("<>") && before.isEmpty() && !anchors && !typed) {
      return Optional.empty(); // A tag of XML.
    }
    List<PatternPiece> pieces = new ArrayList<>();
    pieces.add(text(Grok.literal(pair.substring(0, 1)) + padding(insides, "^ ")));
    if (anchors || typed) {
      pieces.addAll(inner.withRest("context", "DATA"));
    } else {
      pieces.add(wholeContent(insides, pair, leading.separator(), before));
    }
    pieces.add(text(padding(insides, " $") + Grok.literal(pair.substring(1))));
    Evidence evidence = anchors ? Evidence.ANCHOR : Evidence.FIRM;
    return Optional.of(
        newTime
            ? HeaderElement.required(evidence, leading, pieces)
            : HeaderElement.lenient(evidence, leading, pieces));
  }

  private static PatternPiece wholeContent(
      List<String> insides, String pair, Separator separator, List<PatternPiece> before) {
    String role = "context";
    if (Share.of(insides, inside -> LOGGER.matcher(inside.strip()).matches()).isMost()) {
      role = "logger";
    } else if (insides.stream().anyMatch(THREAD.asPredicate())
        && !PatternPiece.has(before, "thread")) {
      role = "thread";
    }
    // DATA stops at an inner bracket if what follows that looks like the separator.
    String close = pair.substring(1);
    boolean stopsEarly =
        separator.mark().isEmpty()
            && insides.stream().anyMatch(inside -> inside.contains(close + " "));
    if (!stopsEarly) {
      return PatternPiece.token(role, "DATA");
    }
    String other = "[^" + Grok.literal(pair) + "]";
    String inside = other + "*";
    for (int depth = 1; depth < MAX_DEPTH; depth++) {
      String nested = Grok.literal(pair.substring(0, 1)) + inside + Grok.literal(close);
      inside = "(?:" + other + "|" + nested + ")*";
    }
    return PatternPiece.group(role, inside);
  }

  private static String padding(List<String> insides, String regex) {
    return insides.stream().anyMatch(Pattern.compile(regex).asPredicate()) ? " *" : "";
  }

  private static int end(String line, String pair) {
    int depth = 0;
    for (int i = 0; i < line.length() && line.charAt(i) != '\n' && depth <= MAX_DEPTH; i++) {
      depth += line.charAt(i) == pair.charAt(0) ? 1 : line.charAt(i) == pair.charAt(1) ? -1 : 0;
      if (depth <= 0) {
        return i == 0 ? -1 : i + 1;
      }
    }
    return -1;
  }
}
