package io.github.flinkgrok.event;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.flink.annotation.Internal;

/** Pieces of messages for users. */
@Internal
public final class Messages {
  private static final int EXCERPT_CHARACTERS = 120;
  private static final int LONGEST_NAME_COMPARED = 200;

  private Messages() {}

  /** The start of untrusted text, in quotes, on one line, and harmless to a terminal. */
  public static String quote(String text) {
    int end = Math.min(text.length(), EXCERPT_CHARACTERS);
    if (end < text.length() && Character.isLowSurrogate(text.charAt(end))) {
      end--;
    }
    return "'" + printable(text.substring(0, end)) + (end < text.length() ? "'..." : "'");
  }

  /** Spells out the characters that a terminal would obey instead of show. */
  public static String printable(String text) {
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\n' -> out.append("\\n");
        case '\r' -> out.append("\\r");
        case '\t' -> out.append("\\t");
        default -> {
          if (Character.isISOControl(c) || Character.getType(c) == Character.FORMAT) {
            out.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
          } else {
            out.append(c);
          }
        }
      }
    }
    return out.toString();
  }

  /** Up to {@code most} candidates, the nearest in spelling first. */
  public static List<String> nearest(String word, Collection<String> candidates, int most) {
    String wanted =
        word.substring(0, Math.min(word.length(), LONGEST_NAME_COMPARED)).toLowerCase(Locale.ROOT);
    LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
    Comparator<String> byDistance =
        Comparator.comparing(
            candidate -> distance.apply(wanted, candidate.toLowerCase(Locale.ROOT)));
    return candidates.stream()
        .sorted(byDistance.thenComparing(Comparator.naturalOrder()))
        .limit(most)
        .toList();
  }
}
