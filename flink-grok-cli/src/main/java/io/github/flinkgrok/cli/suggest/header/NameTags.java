package io.github.flinkgrok.cli.suggest.header;

import static io.github.flinkgrok.cli.suggest.header.HeaderElement.Evidence.TAG;
import static io.github.flinkgrok.cli.suggest.header.PatternPiece.text;
import static io.github.flinkgrok.cli.suggest.header.PatternPiece.token;

import io.github.flinkgrok.cli.suggest.values.KnownTimes;
import io.github.flinkgrok.cli.suggest.values.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Recognises a name and a colon: a logger, or a program with its process id. */
final class NameTags {
  private static final Pattern NAME =
      Pattern.compile("(?:[^\\s\\[\\]:|]++|::(?=\\w)){1,12}+(?:\\[\\d++])?+(?=:)");
  private static final Pattern SPACED_NAME = Pattern.compile("[^:\\n]{1,90}+(?=:(?!\\S))");

  private NameTags() {}

  /**
   * {@code unconfirmed} is how many of the elements before are not yet known to belong to the
   * header.
   */
  static Optional<HeaderElement> find(
      List<String> lines, List<PatternPiece> before, Separator last, int unconfirmed) {
    LeadingValues names = LeadingValues.of(lines, NAME);
    if (names.separator().isTight() && !(names.share().isNearlyAll() && isDelimited(names, last))) {
      return Optional.empty();
    }
    boolean afterHost = unconfirmed == 1 && !PatternPiece.has(before, "level");
    // Without a process id, "Saved file: a.txt" has the same shape as a host and a program.
    boolean program =
        names.anyValue(name -> name.endsWith("]"))
            || (afterHost && PatternPiece.hasTime(before) && !PatternPiece.has(before, "word"))
            || (afterHost && before.stream().anyMatch(p -> p.grok().contains("SYSLOGTIMESTAMP")));
    LeadingValues spaced = LeadingValues.of(lines, SPACED_NAME);
    boolean withSpaces = !names.share().isNearlyAll() && spaced.share().isNearlyAll();
    if ((program || withSpaces) ? !names.share().isMost() : !names.share().isLarge()) {
      return Optional.empty();
    }
    List<PatternPiece> pieces = new ArrayList<>();
    if (program) {
      pieces.add(token("program", withSpaces ? "DATA" : "PROG"));
      pieces.addAll(List.of(text("(?:\\["), token("pid", "INT"), text("\\])?")));
    } else {
      pieces.add(token("logger", withSpaces ? "DATA" : names.wordToken()));
    }
    if (withSpaces) {
      return Optional.of(HeaderElement.required(TAG, spaced, pieces));
    }
    // Syslog's own lines, such as "last message repeated", have no program.
    return Optional.of(
        program && afterHost
            ? HeaderElement.optional(TAG, names, pieces)
            : HeaderElement.lenient(TAG, names, pieces));
  }

  /**
   * Whether a colon without a space divides fields, and is not inside one as in {@code host:80}.
   */
  private static boolean isDelimited(LeadingValues names, Separator last) {
    return last.equals(names.separator())
        || Share.of(names.rests(), rest -> KnownTimes.lengthAtStart(rest) >= 0).isNearlyAll();
  }
}
