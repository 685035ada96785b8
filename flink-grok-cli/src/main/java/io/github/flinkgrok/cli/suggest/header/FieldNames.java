package io.github.flinkgrok.cli.suggest.header;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Names the fields of an inferred pattern by their roles and neighbours. The names are the
 * library's, so that a field has one column whichever pattern reads it.
 */
final class FieldNames {
  private FieldNames() {}

  static String pattern(List<PatternPiece> pieces) {
    StringBuilder pattern = new StringBuilder();
    Set<String> taken = new HashSet<>();
    String previous = "";
    for (int i = 0; i < pieces.size(); i++) {
      PatternPiece piece = pieces.get(i);
      String name = "";
      if (!piece.role().isEmpty()) {
        previous =
            name(piece, previous, pieces.subList(0, i), pieces.subList(i + 1, pieces.size()));
        name = previous;
        for (int n = 2; !taken.add(name); n++) {
          name = previous + n;
        }
      }
      // A user may have spaces, whatever the sample shows.
      String grok = name.equals("auth") ? piece.grok().replace("NOTSPACE", "DATA") : piece.grok();
      pattern.append(grok.replace(PatternPiece.NAME, name));
    }
    return pattern.toString();
  }

  private static String name(
      PatternPiece piece, String previous, List<PatternPiece> before, List<PatternPiece> after) {
    String next =
        after.stream().map(PatternPiece::role).filter(r -> !r.isEmpty()).findFirst().orElse("");
    boolean nextToLevel = previous.equals("level") || next.equals("level");
    return switch (piece.role()) {
      case "number" -> number(piece, previous, before, after);
      case "text" ->
          switch (previous) {
            case "verb" -> "request";
            case "bytes" -> "referrer";
            case "referrer" -> "agent";
            default -> "text";
          };
      case "clientip" -> next.equals("program") ? "host" : "clientip";
      case "field", "word", "logger" -> {
        if (next.equals("program")) {
          yield "host";
        }
        if (piece.role().equals("logger")) {
          yield "logger";
        }
        if (previous.equals("clientip") && next.equals("timestamp")) {
          yield "auth";
        }
        yield nextToLevel && PatternPiece.hasTime(before) ? "component" : "field";
      }
      default -> piece.role();
    };
  }

  private static String number(
      PatternPiece piece, String previous, List<PatternPiece> before, List<PatternPiece> after) {
    if (before.size() == 1 && before.get(0).grok().equals("<")) {
      return "priority";
    }
    if (!piece.grok().contains("INT")) {
      return "number";
    }
    boolean bracketed = !before.isEmpty() && before.get(before.size() - 1).grok().contains("[");
    return switch (previous) {
      case "request" -> "response";
      case "response" -> "bytes";
      case "pid" -> "tid";
      default ->
          PatternPiece.hasTime(before)
                  && (bracketed || PatternPiece.has(after, "level"))
                  && !PatternPiece.has(after, "pid")
              ? "pid"
              : "number";
    };
  }
}
