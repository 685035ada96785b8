package io.github.flinkgrok.cli.suggest.header;

import io.github.flinkgrok.cli.suggest.values.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The result of taking one kind of value, and the separator after it, off the start of each line.
 *
 * @param values those of the lines that have it
 * @param rests what then remains of those lines
 * @param misses the other lines
 */
record LeadingValues(
    List<String> values, Separator separator, List<String> rests, List<String> misses) {
  private static final Pattern BRACKET = Pattern.compile("[\\[(<{]");

  static LeadingValues of(List<String> lines, Pattern value) {
    return of(
        lines,
        line -> {
          Matcher found = value.matcher(line);
          return found.lookingAt() ? found.end() : -1;
        });
  }

  /** Splits each line where the function says that its value ends; -1 if it has none. */
  static LeadingValues of(List<String> lines, ToIntFunction<String> valueEnd) {
    int[] ends = lines.stream().mapToInt(valueEnd).toArray();
    List<String> tails = new ArrayList<>();
    for (int i = 0; i < ends.length; i++) {
      if (ends[i] >= 0) {
        tails.add(lines.get(i).substring(ends[i]));
      }
    }
    Separator separator = Separator.vote(tails);
    LeadingValues leading =
        new LeadingValues(new ArrayList<>(), separator, new ArrayList<>(), new ArrayList<>());
    for (int i = 0; i < ends.length; i++) {
      String line = lines.get(i);
      int end = ends[i];
      Optional<String> rest =
          end < 0
              ? Optional.empty()
              : separator.skip(line.substring(end)).filter(after -> isSeparated(line, end, after));
      if (rest.isPresent()) {
        leading.values.add(line.substring(0, end));
        leading.rests.add(rest.get());
      } else {
        leading.misses.add(line);
      }
    }
    return leading;
  }

  /** Whether a separator follows the value. Only brackets need none. */
  private static boolean isSeparated(String line, int end, String rest) {
    return rest.isEmpty()
        || end + rest.length() < line.length()
        || BRACKET.matcher(rest).lookingAt()
        || BRACKET.matcher(line).lookingAt();
  }

  /** Of the lines, those that have the value. */
  Share share() {
    return new Share(values.size(), values.size() + misses.size());
  }

  /** Of the values, those that pass a test. */
  Share shareOfValues(Predicate<String> test) {
    return Share.of(values, test);
  }

  /** The token for values without spaces. */
  String wordToken() {
    return separator.isTight() ? "DATA" : "NOTSPACE";
  }

  boolean anyValue(Predicate<String> test) {
    return values.stream().anyMatch(test);
  }
}
