package io.github.flinkgrok.cli.suggest.header;

import io.github.flinkgrok.cli.suggest.values.KnownTimes;
import io.github.flinkgrok.cli.suggest.values.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A pattern for whole events: the header that they share, then a message.
 *
 * @param start the grok that such an event begins with, up to its time or else its level; empty if
 *     it has neither
 */
public record InferredPattern(String grok, String start, boolean timed) {
  /** How far into a line its time may start. */
  private static final int MAX_TIME_OFFSET = 120;

  private static final int MAX_CHARACTERS_READ = 2000;

  /** Whether a line looks like the first of an event: it has a time or a level near its start. */
  public static boolean startsEvent(String line) {
    String first = firstLine(line).stripLeading();
    return Levels.occursEarly(first) || KnownTimes.indexIn(first, MAX_TIME_OFFSET) >= 0;
  }

  public static boolean isIndented(String line) {
    return line.startsWith(" ") || line.startsWith("\t");
  }

  public static Optional<InferredPattern> of(List<String> events) {
    List<String> lines = events.stream().map(InferredPattern::shortened).toList();
    boolean padded = lines.stream().anyMatch(InferredPattern::isIndented);
    List<PatternPiece> pieces =
        new ArrayList<>(padded ? List.of(PatternPiece.text("\\s*")) : List.of());
    LineHeader header = LineHeader.of(lines.stream().map(String::stripLeading).toList(), List.of());
    if (!hasTimeOrLevel(header)) {
      header = afterPrefix(lines, pieces).orElse(header);
    }
    // Indented lines with neither are markup or code.
    if (!header.hasFields() || (padded && !hasTimeOrLevel(header))) {
      return Optional.empty();
    }
    pieces.addAll(header.withRest("message", "GREEDYDATA"));
    return Optional.of(
        new InferredPattern(
            FieldNames.pattern(pieces), startOf(pieces), PatternPiece.hasTime(pieces)));
  }

  private static boolean hasTimeOrLevel(LineHeader header) {
    return PatternPiece.hasTime(header.pieces()) || PatternPiece.has(header.pieces(), "level");
  }

  /** For a time that stands after free text, or touches it. Adds that text to the pieces. */
  private static Optional<LineHeader> afterPrefix(List<String> lines, List<PatternPiece> pieces) {
    List<String> fromTime = new ArrayList<>();
    for (String line : lines) {
      int at = KnownTimes.indexIn(firstLine(line), MAX_TIME_OFFSET);
      if (at > 0) {
        fromTime.add(line.substring(at - (line.charAt(at - 1) == '[' ? 1 : 0)));
      }
    }
    LineHeader header = LineHeader.of(fromTime, List.of());
    if (!new Share(fromTime.size(), lines.size()).isLarge()
        || !PatternPiece.hasTime(header.pieces())) {
      return Optional.empty();
    }
    pieces.addAll(
        List.of(PatternPiece.token("prefix", "DATA"), PatternPiece.text(" *(?<![\\w.])")));
    return Optional.of(header);
  }

  /**
   * Stops early, so that a line whose header continues differently is still an event of its own.
   */
  private static String startOf(List<PatternPiece> pieces) {
    Predicate<PatternPiece> isLast =
        PatternPiece.hasTime(pieces)
            ? piece -> PatternPiece.hasTime(List.of(piece))
            : piece -> piece.role().equals("level");
    StringBuilder start = new StringBuilder();
    for (PatternPiece piece : pieces) {
      start.append(
          piece
              .grok()
              .replace(":" + PatternPiece.NAME, "")
              .replace("<" + PatternPiece.NAME + ">", ":"));
      if (isLast.test(piece)) {
        return start.toString();
      }
    }
    return "";
  }

  /** A word stands for the rest of a long event, so that the pattern does not end at the cut. */
  private static String shortened(String event) {
    return event.length() <= MAX_CHARACTERS_READ
        ? event
        : event.substring(0, MAX_CHARACTERS_READ) + " etc";
  }

  private static String firstLine(String event) {
    return shortened(event).lines().findFirst().orElse("");
  }
}
