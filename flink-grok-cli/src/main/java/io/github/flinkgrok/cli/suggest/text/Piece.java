package io.github.flinkgrok.cli.suggest.text;

import java.util.List;

/**
 * A piece of an inferred pattern.
 *
 * @param role what its field is taken for, which {@link FieldNames} makes a name of; empty if it
 *     has no field
 * @param grok with {@link #NAME} in place of the field's name
 */
record Piece(String role, String grok) {
  static final String NAME = "\0";

  static Piece text(String grok) {
    return new Piece("", grok);
  }

  static Piece token(String role, String token) {
    return new Piece(role, "%{" + token + ":" + NAME + "}");
  }

  /** A token if the pattern is a single one, else a named group. */
  static Piece group(String role, String grok) {
    return grok.matches("%\\{\\w+}")
        ? token(role, grok.substring(2, grok.length() - 1))
        : new Piece(role, "(?<" + NAME + ">" + grok + ")");
  }

  static boolean has(List<Piece> pieces, String... roles) {
    return pieces.stream().anyMatch(piece -> List.of(roles).contains(piece.role));
  }

  static boolean hasTime(List<Piece> pieces) {
    return has(pieces, "timestamp", "time");
  }
}
