package io.github.flinkgrok.cli.suggest.text;

import static io.github.flinkgrok.cli.suggest.text.Cuts.ALL;
import static io.github.flinkgrok.cli.suggest.text.Cuts.MOST;
import static io.github.flinkgrok.cli.suggest.text.HeaderStep.Evidence.TAG;
import static io.github.flinkgrok.cli.suggest.text.Piece.text;
import static io.github.flinkgrok.cli.suggest.text.Piece.token;

import io.github.flinkgrok.cli.suggest.sample.Lists;
import io.github.flinkgrok.cli.suggest.sample.TimeShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Recognises a name and a colon: a logger, or a program with its process id. */
final class Tags {
  private static final Pattern NAME =
      Pattern.compile("(?:[^\\s\\[\\]:|]++|::(?=\\w)){1,12}+(?:\\[\\d++])?+(?=:)");
  private static final Pattern SPACED_NAME = Pattern.compile("[^:\\n]{1,90}+(?=:(?!\\S))");

  private Tags() {}

  /** {@code waiting} is how many of the elements before are not yet proven. */
  static Optional<HeaderStep> step(
      List<String> lines, List<Piece> before, Separator last, int waiting) {
    Cuts names = Cuts.of(lines, NAME);
    if (names.separator().isTight() && !(names.share() >= ALL && isDelimited(names, last))) {
      return Optional.empty();
    }
    boolean afterHost = waiting == 1 && !Piece.has(before, "level");
    // Without a process id, "Saved file: a.txt" has the same shape as a host and a program.
    boolean program =
        names.anyValue(name -> name.endsWith("]"))
            || (afterHost && Piece.hasTime(before) && !Piece.has(before, "word"))
            || (afterHost && before.stream().anyMatch(p -> p.grok().contains("SYSLOGTIMESTAMP")));
    Cuts spaced = Cuts.of(lines, SPACED_NAME);
    boolean withSpaces = names.share() < ALL && spaced.share() >= ALL;
    if (names.share() < (program || withSpaces ? MOST : 0.9)) {
      return Optional.empty();
    }
    List<Piece> pieces = new ArrayList<>();
    if (program) {
      pieces.add(token("program", withSpaces ? "DATA" : "PROG"));
      pieces.addAll(List.of(text("(?:\\["), token("pid", "INT"), text("\\])?")));
    } else {
      pieces.add(token("logger", withSpaces ? "DATA" : names.wordToken()));
    }
    if (withSpaces) {
      return Optional.of(HeaderStep.required(TAG, spaced, pieces));
    }
    // Syslog's own lines, such as "last message repeated", have no program.
    return Optional.of(
        program && afterHost
            ? HeaderStep.optional(TAG, names, pieces)
            : HeaderStep.lenient(TAG, names, pieces));
  }

  /**
   * Whether a colon without a space divides fields, and is not inside one as in {@code host:80}.
   */
  private static boolean isDelimited(Cuts names, Separator last) {
    return last.equals(names.separator())
        || Lists.share(names.rests(), rest -> TimeShape.at(rest, 0).isPresent()) >= ALL;
  }
}
