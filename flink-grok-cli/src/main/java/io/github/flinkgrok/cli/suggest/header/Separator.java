package io.github.flinkgrok.cli.suggest.header;

import static java.util.stream.Collectors.toSet;

import io.github.flinkgrok.cli.suggest.values.Grok;
import io.github.flinkgrok.cli.suggest.values.Lists;
import io.github.flinkgrok.cli.suggest.values.Share;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What stands between two fields: white space, and perhaps a mark such as a colon or a bar.
 *
 * @param padded whether it is nearly always several spaces, as between aligned columns
 */
record Separator(String mark, String grok, boolean padded) {
  static final Separator NONE = new Separator("", "", false);

  private static final Pattern MARKED =
      Pattern.compile(
          "( *)(\\t|::(?= )|[|:,;]|(?<! )>|(?<= )(?:-{1,3}|[-=]?>{1,3}|\\*{3})(?!\\S))( *\\n?+ *)");
  private static final Pattern UNMARKED = Pattern.compile("()()(\\s*)");

  /** The separator that most of these texts begin with. */
  static Separator vote(List<String> texts) {
    String mark =
        Lists.byFrequency(texts.stream().map(Separator::markOf)).stream().findFirst().orElse("");
    // A dash may also stand for a missing value, so it must be on nearly every line.
    Share marked = Share.of(texts, text -> markOf(text).equals(mark));
    String chosen = (mark.startsWith("-") ? marked.isNearlyAll() : marked.isMost()) ? mark : "";
    List<Matcher> found = texts.stream().flatMap(text -> match(chosen, text).stream()).toList();
    String grok =
        spaces(found.stream().map(each -> each.group(1)))
            + Grok.literal(chosen)
            + spaces(
                found.stream()
                    // Without a mark, no white space before more text is a miss.
                    .filter(m -> !chosen.isEmpty() || m.end() > 0 || m.regionEnd() == 0)
                    .map(each -> each.group(3)));
    return new Separator(
        chosen, grok, Share.of(found, each -> each.group(3).startsWith("  ")).isLarge());
  }

  /** What follows this separator, if the text begins with it. */
  Optional<String> skip(String text) {
    return match(mark, text)
        .filter(found -> found.end() > 0 || text.isEmpty() || grok.isEmpty())
        .map(found -> text.substring(found.end()));
  }

  /** Whether fields touch it, so that a run of non-spaces would not stop at it. */
  boolean isTight() {
    return !mark.isEmpty() && !mark.equals("\t") && grok.equals(Grok.literal(mark));
  }

  /** Whether it divides cells, rather than ending a header. */
  boolean isDelimiter() {
    return isTight() || Set.of("|", "\t", ";").contains(mark);
  }

  /** The same, but for any number of spaces. */
  Separator widened() {
    return grok.equals(" ") ? new Separator(mark, " +", padded) : this;
  }

  private static String markOf(String text) {
    Matcher marked = MARKED.matcher(text);
    return marked.lookingAt() ? marked.group(2) : "";
  }

  private static Optional<Matcher> match(String mark, String text) {
    Matcher found = (mark.isEmpty() ? UNMARKED : MARKED).matcher(text);
    return found.lookingAt() && found.group(2).equals(mark) ? Optional.of(found) : Optional.empty();
  }

  private static String spaces(Stream<String> runs) {
    Set<String> seen = runs.collect(toSet());
    if (Set.of("").containsAll(seen)) {
      return "";
    }
    if (seen.equals(Set.of(" "))) {
      return " ";
    }
    boolean onlySpaces = seen.stream().allMatch(run -> run.chars().allMatch(c -> c == ' '));
    return (onlySpaces ? " " : "\\s") + (seen.contains("") ? "*" : "+");
  }
}
