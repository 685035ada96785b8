package io.github.flinkgrok.cli.suggest.header;

import java.util.List;

/**
 * A piece of an inferred pattern.
 *
 * @param role what its field is taken for, which {@link FieldNames} makes a name of; empty if it
 *     has no field
 * @param grok with {@link #NAME} in place of the field's name
 */
record PatternPiece(String role, String grok) {
  static final String NAME = "\0";

  static PatternPiece text(String grok) {
    return new PatternPiece("", grok);
  }

  static PatternPiece token(String role, String token) {
    return new PatternPiece(role, "%{" + token + ":" + NAME + "}");
  }

  /** A token if the pattern is a single one, else a named group. */
  static PatternPiece group(String role, String grok) {
    return grok.matches("%\\{\\w+}")
        ? token(role, grok.substring(2, grok.length() - 1))
        : new PatternPiece(role, "(?<" + NAME + ">" + grok + ")");
  }

  static boolean has(List<PatternPiece> pieces, String... roles) {
    return pieces.stream().anyMatch(piece -> List.of(roles).contains(piece.role));
  }

  static boolean hasTime(List<PatternPiece> pieces) {
    return has(pieces, "timestamp", "time");
  }
}
