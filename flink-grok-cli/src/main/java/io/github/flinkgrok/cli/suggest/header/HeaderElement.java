package io.github.flinkgrok.cli.suggest.header;

import io.github.flinkgrok.cli.suggest.values.Lists;
import java.util.ArrayList;
import java.util.List;

/**
 * One element of a header, with the separator after it.
 *
 * @param rests what remains of the lines that have matched so far
 */
record HeaderElement(
    Evidence evidence, List<PatternPiece> pieces, Separator separator, List<String> rests) {
  /** How sure it is that an element belongs to the header, and not to the message. */
  enum Evidence {
    /** Any word. It counts only if something surer follows. */
    WEAK,
    /** A number, bracket or the like. It counts straight after the header so far. */
    FIRM,
    /** A name that ends a header, as in {@code sshd:}. It also confirms a host before it. */
    TAG,
    /** A time, a level or a request. It confirms all elements before it. */
    ANCHOR
  }

  /** Lines without the element are left to another pattern. */
  static HeaderElement required(
      Evidence evidence, LeadingValues leading, List<PatternPiece> element) {
    List<PatternPiece> pieces = new ArrayList<>(element);
    // Levels are often padded to five letters, which a sample of only DEBUG would not show.
    boolean hidesPadding =
        PatternPiece.has(element, "level")
            && leading.shareOfValues(value -> value.matches("\\w{5}")).isAll();
    Separator separator = hidesPadding ? leading.separator().widened() : leading.separator();
    pieces.add(PatternPiece.text(separator.grok()));
    return new HeaderElement(evidence, pieces, separator, leading.rests());
  }

  /** The element is optional if some lines lack it. */
  static HeaderElement lenient(
      Evidence evidence, LeadingValues leading, List<PatternPiece> element) {
    return leading.misses().isEmpty()
        ? required(evidence, leading, element)
        : optional(evidence, leading, element);
  }

  /** The element is optional, even if all lines of the sample have it. */
  static HeaderElement optional(
      Evidence evidence, LeadingValues leading, List<PatternPiece> element) {
    List<PatternPiece> pieces = new ArrayList<>(required(evidence, leading, element).pieces);
    pieces.add(0, PatternPiece.text("(?:"));
    pieces.add(PatternPiece.text(")?"));
    List<String> rests = Lists.concat(leading.rests(), leading.misses());
    return new HeaderElement(evidence, pieces, leading.separator(), rests);
  }
}
