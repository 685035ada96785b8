package io.github.flinkgrok.time;

import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.Month;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * The words for months, weekdays and the halves of the day. Abbreviations change with the JDK's
 * locale data (Sep, Sept, Sept.), so every usual way to shorten a name is known, and English too.
 */
record Names(Words months, Words weekdays, Words halfDays) {
  private static final List<TextStyle> STYLES =
      List.of(
          TextStyle.FULL, TextStyle.FULL_STANDALONE, TextStyle.SHORT, TextStyle.SHORT_STANDALONE);
  private static final int SHORTEST_ABBREVIATION = 3;
  private static final int LONGEST_ABBREVIATION = 5;

  static Names of(Locale locale) {
    Words months = words(12, locale, (n, in) -> styled(Month.of(n)::getDisplayName, in));
    if (locale.getLanguage().equals("de")) {
      addAbbreviation(months, "Mrz", 3);
    }
    Words weekdays = words(7, locale, (n, in) -> styled(DayOfWeek.of(n)::getDisplayName, in));
    return new Names(months, weekdays, halfDays(locale));
  }

  private static List<String> styled(BiFunction<TextStyle, Locale, String> name, Locale locale) {
    return STYLES.stream()
        .map(style -> name.apply(style, locale))
        .filter(text -> !text.chars().allMatch(TimeCursor::isDigit))
        .toList();
  }

  /** The locale's own names win over English ones, and those over abbreviations made here. */
  private static Words words(
      int count, Locale locale, BiFunction<Integer, Locale, List<String>> spellings) {
    List<List<List<String>>> languages =
        List.of(locale, Locale.ENGLISH).stream()
            .map(in -> IntStream.rangeClosed(1, count).mapToObj(n -> spellings.apply(n, in)))
            .map(names -> names.toList())
            .toList();
    Words words = new Words();
    for (List<List<String>> names : languages) {
      for (int i = 0; i < count; i++) {
        for (String name : names.get(i)) {
          addAbbreviation(words, name.replaceFirst("\\.$", ""), i + 1);
        }
      }
    }
    for (List<List<String>> names : languages) {
      for (int i = 0; i < count; i++) {
        for (String name : names.get(i)) {
          addPrefixes(words, name, i + 1, names);
        }
      }
    }
    return words;
  }

  private static void addPrefixes(Words words, String name, int number, List<List<String>> all) {
    int longest = Math.min(LONGEST_ABBREVIATION, name.length() - 1);
    for (int length = SHORTEST_ABBREVIATION; length <= longest; length++) {
      String prefix = name.substring(0, length);
      long owners =
          all.stream().filter(names -> names.stream().anyMatch(n -> n.startsWith(prefix))).count();
      if (owners == 1 && prefix.chars().allMatch(Character::isLetter)) {
        addAbbreviation(words, prefix, number);
      }
    }
  }

  private static void addAbbreviation(Words words, String word, int number) {
    words.add(word, number);
    words.add(word + ".", number);
  }

  private static Words halfDays(Locale locale) {
    Words words = new Words();
    DateTimeFormatter local = DateTimeFormatter.ofPattern("a", locale);
    for (int half = 0; half < 2; half++) {
      words.add(local.format(LocalTime.of(12 * half, 0)), half);
    }
    for (String rest : List.of("m", ".m.", ". m.")) {
      words.add("a" + rest, 0);
      words.add("p" + rest, 1);
    }
    return words;
  }
}
