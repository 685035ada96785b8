package io.github.flinkgrok.cli.suggest.text;

import io.github.flinkgrok.cli.suggest.sample.Lists;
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
public record Cuts(
    List<String> values, Separator separator, List<String> rests, List<String> misses) {
  /** The share that counts as all lines: a few odd ones, such as one cut off, do not decide. */
  public static final double ALL = 0.99;

  public static final double MOST = 0.6;

  private static final Pattern BRACKET = Pattern.compile("[\\[(<{]");

  static Cuts of(List<String> lines, Pattern value) {
    return of(
        lines,
        line -> {
          Matcher found = value.matcher(line);
          return found.lookingAt() ? found.end() : -1;
        });
  }

  /** Cuts each line where the function says that its value ends; -1 if it has none. */
  static Cuts of(List<String> lines, ToIntFunction<String> valueEnd) {
    int[] ends = lines.stream().mapToInt(valueEnd).toArray();
    List<String> tails = new ArrayList<>();
    for (int i = 0; i < ends.length; i++) {
      if (ends[i] >= 0) {
        tails.add(lines.get(i).substring(ends[i]));
      }
    }
    Separator separator = Separator.vote(tails);
    Cuts cuts = new Cuts(new ArrayList<>(), separator, new ArrayList<>(), new ArrayList<>());
    for (int i = 0; i < ends.length; i++) {
      String line = lines.get(i);
      int end = ends[i];
      Optional<String> rest =
          end < 0
              ? Optional.empty()
              : separator.skip(line.substring(end)).filter(after -> isApart(line, end, after));
      if (rest.isPresent()) {
        cuts.values.add(line.substring(0, end));
        cuts.rests.add(rest.get());
      } else {
        cuts.misses.add(line);
      }
    }
    return cuts;
  }

  /** Only a bracket can do without a separator. */
  private static boolean isApart(String line, int end, String rest) {
    return rest.isEmpty()
        || end + rest.length() < line.length()
        || BRACKET.matcher(rest).lookingAt()
        || BRACKET.matcher(line).lookingAt();
  }

  /** Of the lines, those that have the value. */
  double share() {
    return (double) values.size() / Math.max(1, values.size() + misses.size());
  }

  /** Of the values, those that pass a test. */
  double shareOfValues(Predicate<String> test) {
    return Lists.share(values, test);
  }

  /** The token for values without spaces. */
  String wordToken() {
    return separator.isTight() ? "DATA" : "NOTSPACE";
  }

  boolean anyValue(Predicate<String> test) {
    return values.stream().anyMatch(test);
  }
}
