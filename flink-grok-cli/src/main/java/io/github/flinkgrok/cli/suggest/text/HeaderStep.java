package io.github.flinkgrok.cli.suggest.text;

import io.github.flinkgrok.cli.suggest.sample.Lists;
import java.util.ArrayList;
import java.util.List;

/**
 * One element of a header, with the separator after it.
 *
 * @param rests what remains of the lines that are still followed
 */
record HeaderStep(Evidence evidence, List<Piece> pieces, Separator separator, List<String> rests) {
  /** How sure it is that an element belongs to the header, and not to the message. */
  enum Evidence {
    /** Any word. It counts only if something surer follows. */
    WEAK,
    /** A number, bracket or the like. It counts straight after the header so far. */
    FIRM,
    /** A name that ends a header, as in {@code sshd:}. It also vouches for a host before it. */
    TAG,
    /** A time, a level or a request. It vouches for all before it. */
    ANCHOR
  }

  /** Lines without the element are left to another pattern. */
  static HeaderStep required(Evidence evidence, Cuts cuts, List<Piece> element) {
    List<Piece> pieces = new ArrayList<>(element);
    // Levels are often padded to five letters, which a sample of only DEBUG would not show.
    boolean hidesPadding =
        Piece.has(element, "level") && cuts.shareOfValues(value -> value.matches("\\w{5}")) == 1;
    Separator separator = hidesPadding ? cuts.separator().widened() : cuts.separator();
    pieces.add(Piece.text(separator.grok()));
    return new HeaderStep(evidence, pieces, separator, cuts.rests());
  }

  /** Lines without the element go on as they are. */
  static HeaderStep lenient(Evidence evidence, Cuts cuts, List<Piece> element) {
    return cuts.misses().isEmpty()
        ? required(evidence, cuts, element)
        : optional(evidence, cuts, element);
  }

  /** The same, also for lines that the sample has not shown. */
  static HeaderStep optional(Evidence evidence, Cuts cuts, List<Piece> element) {
    List<Piece> pieces = new ArrayList<>(required(evidence, cuts, element).pieces);
    pieces.add(0, Piece.text("(?:"));
    pieces.add(Piece.text(")?"));
    List<String> rests = Lists.concat(cuts.rests(), cuts.misses());
    return new HeaderStep(evidence, pieces, cuts.separator(), rests);
  }
}
