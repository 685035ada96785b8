package io.github.flinkgrok.cli.suggest.text;

import io.github.flinkgrok.cli.suggest.sample.Lists;
import io.github.flinkgrok.cli.suggest.text.HeaderStep.Evidence;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The header that lines share. It is found by walking all of them from the left, one element at a
 * time, and ends after the last element that there is evidence for.
 *
 * @param rests the messages that follow it
 */
record Header(List<Piece> pieces, List<String> rests) {
  private static final int MOST_STEPS = 40;

  /** How many unproven elements may wait for an anchor: before the time, and after it. */
  private static final int WAITING_FOR_TIME = 8;

  private static final int WAITING_AFTER_TIME = 4;

  /** Walks lines, or the insides of a bracket that {@code outer} precedes. */
  static Header of(List<String> lines, List<Piece> outer) {
    Header header = new Header(List.of(), lines);
    List<Piece> walked = new ArrayList<>(outer);
    List<String> rests = lines;
    List<HeaderStep> waiting = new ArrayList<>();
    Separator last = Separator.NONE;
    boolean ended = false;
    for (int n = 0; n < MOST_STEPS && Lists.share(rests, String::isEmpty) < 0.5; n++) {
      Optional<HeaderStep> next = new Elements(rests, walked, last, waiting.size()).next();
      if (next.isEmpty() || (ended && next.get().evidence() == Evidence.WEAK)) {
        break;
      }
      HeaderStep step = next.get();
      boolean proven = isProven(step, last, waiting, walked, ended);
      walked.addAll(step.pieces());
      rests = step.rests();
      last = step.separator();
      if (proven) {
        header = new Header(List.copyOf(walked.subList(outer.size(), walked.size())), rests);
        waiting.clear();
        ended = Piece.hasTime(walked) && last.mark().equals(":") && !last.isTight();
      } else {
        waiting.add(step);
      }
      if (waiting.size() > (Piece.hasTime(walked) ? WAITING_AFTER_TIME : WAITING_FOR_TIME)) {
        break;
      }
    }
    return header;
  }

  private static boolean isProven(
      HeaderStep step,
      Separator last,
      List<HeaderStep> waiting,
      List<Piece> walked,
      boolean ended) {
    Evidence evidence = step.evidence();
    if (evidence == Evidence.ANCHOR) {
      return true;
    }
    if (evidence == Evidence.TAG && waiting.size() == 1) {
      return !Piece.has(walked, "level") && Piece.has(step.pieces(), "program");
    }
    if (!waiting.isEmpty()) {
      return false;
    }
    // After a mark the message begins, unless the same mark closes this element too.
    String mark = step.separator().mark();
    boolean closed = last.mark().equals(mark) || (last.mark().equals("|") && mark.equals("-"));
    boolean afterMark = !last.mark().isEmpty() && !last.mark().equals(",");
    return afterMark
        ? closed && !ended && (evidence != Evidence.TAG || last.isTight())
        : evidence != Evidence.WEAK || step.separator().isDelimiter();
  }

  /** Whether it has a field at all. */
  boolean hasFields() {
    return pieces.stream().anyMatch(piece -> !piece.role().isEmpty());
  }

  /** The header, and what follows it as one more field. */
  List<Piece> withRest(String role, String token) {
    List<Piece> all = new ArrayList<>(pieces);
    if (!rests.stream().allMatch(String::isEmpty)) {
      all.add(Piece.token(role, token));
    }
    return all;
  }
}
