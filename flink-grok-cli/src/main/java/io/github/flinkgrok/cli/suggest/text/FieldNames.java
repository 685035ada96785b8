package io.github.flinkgrok.cli.suggest.text;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Names the fields of an inferred pattern by their roles and their neighbours. */
final class FieldNames {
  private FieldNames() {}

  static String pattern(List<Piece> pieces) {
    StringBuilder pattern = new StringBuilder();
    Set<String> taken = new HashSet<>();
    String previous = "";
    for (int i = 0; i < pieces.size(); i++) {
      Piece piece = pieces.get(i);
      String name = "";
      if (!piece.role().isEmpty()) {
        previous =
            name(piece, previous, pieces.subList(0, i), pieces.subList(i + 1, pieces.size()));
        name = previous;
        for (int n = 2; !taken.add(name); n++) {
          name = previous + n;
        }
      }
      pattern.append(piece.grok().replace(Piece.NAME, name));
    }
    return pattern.toString();
  }

  private static String name(Piece piece, String previous, List<Piece> before, List<Piece> after) {
    String next = after.stream().map(Piece::role).filter(r -> !r.isEmpty()).findFirst().orElse("");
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
      case "client" -> next.equals("program") ? "host" : "client";
      case "field", "word", "logger" -> {
        if (next.equals("program")) {
          yield "host";
        }
        if (piece.role().equals("logger")) {
          yield "logger";
        }
        if (previous.equals("client") && next.equals("timestamp")) {
          yield "user";
        }
        yield nextToLevel && Piece.hasTime(before) ? "component" : "field";
      }
      default -> piece.role();
    };
  }

  private static String number(
      Piece piece, String previous, List<Piece> before, List<Piece> after) {
    if (before.size() == 1 && before.get(0).grok().equals("<")) {
      return "priority";
    }
    if (!piece.grok().contains("INT")) {
      return "number";
    }
    boolean bracketed = !before.isEmpty() && before.get(before.size() - 1).grok().contains("[");
    return switch (previous) {
      case "request" -> "status";
      case "status" -> "bytes";
      case "pid" -> "tid";
      default ->
          Piece.hasTime(before)
                  && (bracketed || Piece.has(after, "level"))
                  && !Piece.has(after, "pid")
              ? "pid"
              : "number";
    };
  }
}
