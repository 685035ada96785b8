package io.github.flinkgrok.time;

/**
 * Reads a pattern of {@code DateTimeFormatter}'s letters. Where Joda-Time, which Logstash uses,
 * gives a letter another meaning, both are accepted or the pattern is refused.
 */
final class JavaPattern {
  private JavaPattern() {}

  static TimeLayout compile(String pattern, Names names, Zones zones) {
    PatternBuilder out = new PatternBuilder(pattern, names, zones);
    if (pattern.matches("\\[[^\\[\\]]*]")) {
      throw out.error("[ and ] make all of it optional; for the characters write '[' and ']'");
    }
    int start = 0;
    while (start < pattern.length()) {
      int character = pattern.codePointAt(start);
      int end = start + Character.charCount(character);
      while (TimeCursor.isLetter(character)
          && end < pattern.length()
          && pattern.charAt(end) == character) {
        end++;
      }
      out.at(start, end);
      switch (character) {
        case '\'' -> end = quoted(pattern, end, out);
        case '[' -> out.openSection();
        case ']' -> out.closeSection();
        default -> {
          if (TimeCursor.isLetter(character)) {
            letters((char) character, end - start, out);
          } else {
            out.literal(character);
          }
        }
      }
      start = end;
    }
    return out.build();
  }

  /** Takes what follows an opening quote, and gives the position after the closing one. */
  private static int quoted(String pattern, int start, PatternBuilder out) {
    int end = pattern.indexOf('\'', start);
    while (end >= 0 && pattern.startsWith("''", end)) {
      end = pattern.indexOf('\'', end + 2);
    }
    if (end < 0) {
      throw out.error("this quote is never closed");
    }
    String text = end == start ? "'" : pattern.substring(start, end).replace("''", "'");
    text.codePoints().forEach(out::literal);
    return end + 1;
  }

  private static void letters(char letter, int count, PatternBuilder out) {
    switch (letter) {
      case 'y', 'u' -> out.year(TimeField.YEAR, atMost(4, count, out) == 2);
      case 'Y' -> out.year(TimeField.WEEK_YEAR, atMost(4, count, out) == 2);
      case 'M', 'L' -> {
        if (atMost(4, count, out) <= 2) {
          out.number(TimeField.MONTH, count, 2);
        } else {
          out.monthName();
        }
      }
      case 'E', 'e', 'c' -> {
        if (atMost(4, count, out) <= 2 && letter != 'E') {
          out.number(TimeField.WEEKDAY, count, count);
        } else {
          out.weekdayName();
        }
      }
      case 'd' -> out.number(TimeField.DAY, atMost(2, count, out), 2);
      case 'D' -> out.number(TimeField.DAY_OF_YEAR, atMost(3, count, out), 3);
      case 'w' -> out.number(TimeField.WEEK, atMost(2, count, out), 2);
      case 'H' -> out.number(TimeField.HOUR, atMost(2, count, out), 2);
      case 'k' -> out.number(TimeField.HOUR_FROM_ONE, atMost(2, count, out), 2);
      case 'h', 'K' -> out.number(TimeField.HOUR_OF_HALF_DAY, atMost(2, count, out), 2);
      case 'm' -> out.number(TimeField.MINUTE, atMost(2, count, out), 2);
      case 's' -> out.number(TimeField.SECOND, atMost(2, count, out), 2);
      case 'S' -> out.fraction(atMost(9, count, out));
      case 'n' -> {
        if (count != 9) {
          throw out.error("n counts nanoseconds, so .5 would be 5 of them; for a fraction write S");
        }
        out.fraction(count);
      }
      case 'a' -> out.halfDay();
      case 'p' -> out.padding();
      case 'Z', 'X', 'x', 'O', 'z', 'v', 'V' -> out.zone();
      case 'G', 'C' -> throw out.error(letter + ", an era or century, is not supported");
      case 'Q', 'q' -> throw out.error(letter + ", a quarter, is not supported");
      case 'W', 'F' -> throw out.error(letter + ", a week of the month, is not supported");
      case 'B' -> throw out.error("B, a period of the day, is not supported; a is AM or PM");
      case 'A', 'N', 'g' ->
          throw out.error(letter + ", a count since midnight or of days, is not supported");
      default ->
          throw out.error(
              ("%s is no pattern letter; for the letter itself write '%1$s'. The named formats are"
                      + " auto, epoch-seconds and epoch-millis")
                  .formatted(letter));
    }
  }

  private static int atMost(int most, int count, PatternBuilder out) {
    if (count > most) {
      throw out.error("this letter can stand at most " + most + " times in a row");
    }
    return count;
  }
}
