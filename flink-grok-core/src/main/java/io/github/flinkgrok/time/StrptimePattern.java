package io.github.flinkgrok.time;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a strptime pattern, as C, Python, Ruby, DuckDB and d3 write them. */
final class StrptimePattern {
  /** Flags for padding and case, a width, and a modifier, none of which changes what is read. */
  private static final Pattern DIRECTIVE =
      Pattern.compile("%(?<flags>[-_0^#:]*)(?<width>[1-9]?)[EO]?(?<letter>.?)", Pattern.DOTALL);

  private static final Pattern FRACTION = Pattern.compile("%[1-9]?[fLN]|[.,]%[gn]");

  private final PatternBuilder out;
  private final boolean hasFraction;

  private StrptimePattern(PatternBuilder out, boolean hasFraction) {
    this.out = out;
    this.hasFraction = hasFraction;
  }

  static boolean isOne(String pattern) {
    return pattern.contains("%");
  }

  static TimeLayout compile(String pattern, Names names, Zones zones) {
    PatternBuilder out = new PatternBuilder(pattern, names, zones);
    new StrptimePattern(out, FRACTION.matcher(pattern).find()).read(pattern, true);
    return out.build();
  }

  /** Reads the user's pattern, or what a shorthand in it stands for. */
  private void read(String pattern, boolean asWritten) {
    Matcher directive = DIRECTIVE.matcher(pattern);
    int end = 0;
    while (directive.find()) {
      pattern.substring(end, directive.start()).codePoints().forEach(out::literal);
      end = directive.end();
      if (asWritten) {
        out.at(directive.start(), end);
      }
      String flags = directive.group("flags");
      String width = directive.group("width");
      if (flags.contains("_")) {
        out.padding();
      }
      directive(
          directive.group("letter"),
          flags.contains("-") || flags.contains("_") ? 1 : 2,
          width.isEmpty() ? 9 : Integer.parseInt(width));
    }
    pattern.substring(end).codePoints().forEach(out::literal);
  }

  private void directive(String letter, int fewest, int fractionDigits) {
    switch (letter) {
      case "Y" -> out.year(TimeField.YEAR, false);
      case "y" -> out.year(TimeField.YEAR, true);
      case "G" -> out.year(TimeField.WEEK_YEAR, false);
      case "m" -> out.number(TimeField.MONTH, fewest, 2);
      case "b", "B", "h" -> out.monthName();
      case "d", "e" -> out.number(TimeField.DAY, fewest, 2);
      case "j" -> out.number(TimeField.DAY_OF_YEAR, fewest == 1 ? 1 : 3, 3);
      case "V" -> out.number(TimeField.WEEK, fewest, 2);
      case "u", "w" -> out.number(TimeField.WEEKDAY, 1, 1);
      case "a", "A" -> out.weekdayName();
      case "H" -> out.number(TimeField.HOUR, fewest, 2);
      case "I" -> out.number(TimeField.HOUR_OF_HALF_DAY, fewest, 2);
      case "k" -> read("%_H", false);
      case "l" -> read("%_I", false);
      case "p", "P" -> out.halfDay();
      case "M" -> out.number(TimeField.MINUTE, fewest, 2);
      case "S" -> out.number(TimeField.SECOND, fewest, 2);
      case "L" -> out.fraction(3);
      case "f" -> out.fraction(Math.min(6, fractionDigits));
      case "N" -> out.fraction(fractionDigits);
      // After a decimal mark these two are DuckDB's fractions; elsewhere they are C's.
      case "g" -> {
        if (out.followsDecimalMark()) {
          out.fraction(3);
        } else {
          out.year(TimeField.WEEK_YEAR, true);
        }
      }
      case "n" -> {
        if (out.followsDecimalMark()) {
          out.fraction(9);
        } else {
          out.literal(' ');
        }
      }
      case "s" -> {
        if (hasFraction) {
          out.number(TimeField.EPOCH_SECOND, 1, 12);
        } else {
          out.epoch(EpochLayout.SECONDS);
        }
      }
      case "Q" -> out.epoch(EpochLayout.MILLIS);
      case "z", "Z" -> out.zone();
      case "F" -> read("%Y-%m-%d", false);
      case "D" -> read("%m/%d/%y", false);
      case "T", "X" -> read("%H:%M:%S", false);
      case "R" -> read("%H:%M", false);
      case "r" -> read("%I:%M:%S %p", false);
      case "t" -> out.literal(' ');
      case "%" -> out.literal('%');
      case "c", "x" ->
          throw out.error("%" + letter + " differs between C, DuckDB and d3; spell out its parts");
      case "U", "W" -> throw out.error("%" + letter + " is not supported; ISO weeks are %G and %V");
      case "" -> throw out.error("a letter must follow %; for the character itself write %%");
      default -> throw out.error("this directive is not supported");
    }
  }
}
