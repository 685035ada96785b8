package io.github.flinkgrok.cli.suggest.header;

import io.github.flinkgrok.cli.suggest.header.HeaderElement.Evidence;
import io.github.flinkgrok.cli.suggest.values.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The header that lines share. It is found by walking all of them from the left, one element at a
 * time, and ends after the last element that there is evidence for.
 *
 * @param rests the messages that follow it
 */
record LineHeader(List<PatternPiece> pieces, List<String> rests) {
  private static final int MAX_ELEMENTS = 40;

  /** How many unconfirmed elements may wait for an anchor: before the time, and after it. */
  private static final int MAX_UNCONFIRMED_BEFORE_TIME = 8;

  private static final int MAX_UNCONFIRMED_AFTER_TIME = 4;

  /** Walks lines, or the insides of a bracket that {@code outer} precedes. */
  static LineHeader of(List<String> lines, List<PatternPiece> outer) {
    LineHeader header = new LineHeader(List.of(), lines);
    List<PatternPiece> walked = new ArrayList<>(outer);
    List<String> rests = lines;
    List<HeaderElement> unconfirmed = new ArrayList<>();
    Separator last = Separator.NONE;
    boolean ended = false;
    for (int n = 0; n < MAX_ELEMENTS && !Share.of(rests, String::isEmpty).isHalf(); n++) {
      Optional<HeaderElement> next =
          new ElementFinder(rests, walked, last, unconfirmed.size()).next();
      if (next.isEmpty() || (ended && next.get().evidence() == Evidence.WEAK)) {
        break;
      }
      HeaderElement element = next.get();
      boolean confirmed = isConfirmed(element, last, unconfirmed, walked, ended);
      walked.addAll(element.pieces());
      rests = element.rests();
      last = element.separator();
      if (confirmed) {
        header = new LineHeader(List.copyOf(walked.subList(outer.size(), walked.size())), rests);
        unconfirmed.clear();
        ended = PatternPiece.hasTime(walked) && last.mark().equals(":") && !last.isTight();
      } else {
        unconfirmed.add(element);
      }
      if (unconfirmed.size()
          > (PatternPiece.hasTime(walked)
              ? MAX_UNCONFIRMED_AFTER_TIME
              : MAX_UNCONFIRMED_BEFORE_TIME)) {
        break;
      }
    }
    return header;
  }

  private static boolean isConfirmed(
      HeaderElement element,
      Separator last,
      List<HeaderElement> unconfirmed,
      List<PatternPiece> walked,
      boolean ended) {
    Evidence evidence = element.evidence();
    if (evidence == Evidence.ANCHOR) {
      return true;
    }
    if (evidence == Evidence.TAG && unconfirmed.size() == 1) {
      return !PatternPiece.has(walked, "level") && PatternPiece.has(element.pieces(), "program");
    }
    if (!unconfirmed.isEmpty()) {
      return false;
    }
    // After a mark the message begins, unless the same mark closes this element too.
    String mark = element.separator().mark();
    boolean closed = last.mark().equals(mark) || (last.mark().equals("|") && mark.equals("-"));
    boolean afterMark = !last.mark().isEmpty() && !last.mark().equals(",");
    return afterMark
        ? closed && !ended && (evidence != Evidence.TAG || last.isTight())
        : evidence != Evidence.WEAK || element.separator().isDelimiter();
  }

  /** Whether it has a field at all. */
  boolean hasFields() {
    return pieces.stream().anyMatch(piece -> !piece.role().isEmpty());
  }

  /** The header, and what follows it as one more field. */
  List<PatternPiece> withRest(String role, String token) {
    List<PatternPiece> all = new ArrayList<>(pieces);
    if (!rests.stream().allMatch(String::isEmpty)) {
      all.add(PatternPiece.token(role, token));
    }
    return all;
  }
}
