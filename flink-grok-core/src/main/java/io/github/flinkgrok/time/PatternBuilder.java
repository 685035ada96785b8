package io.github.flinkgrok.time;

import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.event.SpecException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Collects the steps of a pattern in either dialect, and refuses fields that make no time. */
final class PatternBuilder {
  private static final int DEEPEST_SECTION = 16;
  private static final int MOST_FRACTION_DIGITS = 30;
  private static final int FIRST_JAVA_YEAR = 2000;

  /** Where a field stands in the pattern, and how it is spelt there. */
  private record Use(int position, String spelling, boolean optional) {}

  private final String pattern;
  private final Names names;
  private final Zones zones;
  private final Map<TimeField, Use> uses = new EnumMap<>(TimeField.class);
  private final Deque<List<PatternStep>> enclosing = new ArrayDeque<>();
  private List<PatternStep> steps = new ArrayList<>();
  private int position;
  private String spelling = "";

  PatternBuilder(String pattern, Names names, Zones zones) {
    this.pattern = pattern;
    this.names = names;
    this.zones = zones;
  }

  /** Says which characters of the pattern the next steps, or the next error, stand for. */
  void at(int start, int end) {
    position = start;
    spelling = pattern.substring(start, end);
  }

  /** A number that may lack its leading zeros, unless it touches another number. */
  void number(TimeField field, int fewestIfTouching, int most) {
    add(field, new PatternStep.Digits(field, fewestIfTouching, most, 0, 0));
  }

  void year(TimeField field, boolean twoDigits) {
    int digits = twoDigits ? 2 : 4;
    int firstYear = StrptimePattern.isOne(pattern) ? Days.FIRST_POSIX_YEAR : FIRST_JAVA_YEAR;
    add(field, new PatternStep.Digits(field, digits, digits, 0, twoDigits ? firstYear : 0));
  }

  /** A fraction of any length, unless another number follows it directly. */
  void fraction(int digits) {
    if (followsDecimalMark()) {
      steps.set(steps.size() - 1, new PatternStep.Literal('.', ','));
    }
    number(TimeField.NANO, digits, digits);
  }

  boolean followsDecimalMark() {
    return !steps.isEmpty() && isDecimalMark(steps.get(steps.size() - 1));
  }

  private static boolean isDecimalMark(PatternStep step) {
    return step instanceof PatternStep.Literal mark
        && (mark.character() == '.' || mark.character() == ',');
  }

  void monthName() {
    add(TimeField.MONTH, new PatternStep.Word(TimeField.MONTH, names.months(), false));
  }

  void weekdayName() {
    add(TimeField.WEEKDAY, new PatternStep.Word(TimeField.WEEKDAY, names.weekdays(), false));
  }

  void halfDay() {
    add(TimeField.HALF_DAY, new PatternStep.Word(TimeField.HALF_DAY, names.halfDays(), false));
  }

  void epoch(EpochLayout unit) {
    add(TimeField.EPOCH_SECOND, new PatternStep.Epoch(unit));
  }

  void zone() {
    steps.add(new PatternStep.Zone(zones));
  }

  void padding() {
    steps.add(new PatternStep.Spaces(false));
  }

  void literal(int codePoint) {
    int character = TimeCursor.fold(codePoint);
    PatternStep last = steps.isEmpty() ? null : steps.get(steps.size() - 1);
    if (character == ' ' || character == '\t') {
      if (!(last instanceof PatternStep.Spaces spaces && spaces.required())) {
        steps.add(new PatternStep.Spaces(true));
      }
      return;
    }
    if (character == '.' && last instanceof PatternStep.Word word) {
      steps.set(steps.size() - 1, new PatternStep.Word(word.field(), word.words(), true));
    }
    steps.add(new PatternStep.Literal(character, character));
  }

  void openSection() {
    if (enclosing.size() == DEEPEST_SECTION) {
      throw error("optional sections nest more than " + DEEPEST_SECTION + " deep");
    }
    enclosing.push(steps);
    steps = new ArrayList<>();
  }

  void closeSection() {
    if (enclosing.isEmpty()) {
      throw error("this ] closes no optional section; for the character itself write ']'");
    }
    PatternStep section = new PatternStep.Sequence(withWidths(steps), true);
    steps = enclosing.pop();
    steps.add(section);
  }

  TimeLayout build() {
    while (!enclosing.isEmpty()) {
      closeSection();
    }
    checkFields();
    return new PatternStep.Sequence(withWidths(steps), false);
  }

  SpecException error(String cause) {
    int column = Messages.printable(pattern.substring(0, position)).length();
    return new SpecException(
        "Bad time format at position %s: %s.\n  %s\n  %s^"
            .formatted(position + 1, cause, Messages.printable(pattern), " ".repeat(column)));
  }

  private void add(TimeField field, PatternStep step) {
    boolean optional = !enclosing.isEmpty();
    boolean repeats =
        uses.entrySet().stream()
            .filter(earlier -> earlier.getKey().label.equals(field.label))
            .anyMatch(earlier -> !(earlier.getValue().optional() && optional));
    uses.put(field, new Use(position, spelling, optional));
    if (repeats) {
      String cause = "%s gives the %s a second time".formatted(spelling, field.label);
      boolean mixedUp = field == TimeField.MONTH || field == TimeField.MINUTE;
      throw error(mixedUp ? cause + "; " + monthOrMinute() : cause);
    }
    steps.add(step);
  }

  private void checkFields() {
    int weekYear = TimeField.WEEK_YEAR.bit;
    Use written = uses.get(TimeField.WEEK_YEAR);
    boolean isShort = written != null && List.of("YY", "%g").contains(written.spelling());
    String year = isShort ? spelt("yy", "%y") : spelt("yyyy", "%Y");
    require(TimeField.WEEK_YEAR, TimeField.WEEK.bit, "and there is no week; write " + year);
    require(TimeField.WEEK, weekYear, "and needs the week-based year, " + spelt("YYYY", "%G"));
    int calendarDay = TimeField.MONTH.bit | TimeField.DAY.bit;
    forbid(TimeField.DAY_OF_YEAR, calendarDay, "and not of the month; write " + spelt("dd", "%d"));
    forbid(TimeField.WEEK, calendarDay | TimeField.DAY_OF_YEAR.bit, "and there is another date");
    require(
        TimeField.HOUR_OF_HALF_DAY,
        TimeField.HALF_DAY.bit,
        "on a 12-hour clock, and there is no AM or PM; "
            + spelt("add a, or write HH", "add %p, or write %H"));
    require(TimeField.HALF_DAY, TimeField.HOURS, "and there is no hour");
    require(TimeField.MINUTE, TimeField.HOURS, "and there is no hour; " + monthOrMinute());
    require(TimeField.SECOND, TimeField.MINUTE.bit, "and there is no minute; " + monthOrMinute());
    require(
        TimeField.NANO,
        TimeField.SECOND.bit | TimeField.EPOCH_SECOND.bit,
        "and there is no second, which is " + spelt("ss", "%S"));
    require(TimeField.DAY, TimeField.MONTH.bit, "and there is no month");
    forbid(
        TimeField.EPOCH_SECOND,
        ~(TimeField.EPOCH_SECOND.bit | TimeField.NANO.bit),
        "and stands alone");
    if ((used() & (TimeField.DATE | TimeField.CLOCK)) == 0) {
      position = 0;
      throw error("it has neither a date nor a time of day");
    }
  }

  private void require(TimeField field, int anyOf, String complaint) {
    refuseIf(field, (used() & anyOf) == 0, complaint);
  }

  private void forbid(TimeField field, int anyOf, String complaint) {
    Use use = uses.get(field);
    refuseIf(field, use != null && !use.optional() && (used() & anyOf) != 0, complaint);
  }

  private void refuseIf(TimeField field, boolean wrong, String complaint) {
    Use use = uses.get(field);
    if (use != null && wrong) {
      position = use.position();
      throw error("%s is the %s, %s".formatted(use.spelling(), field.label, complaint));
    }
  }

  private int used() {
    return uses.keySet().stream().mapToInt(field -> field.bit).sum();
  }

  private String monthOrMinute() {
    return spelt("MM is the month and mm the minute", "%m is the month and %M the minute");
  }

  private String spelt(String javaTime, String strptime) {
    return StrptimePattern.isOne(pattern) ? strptime : javaTime;
  }

  /** Numbers that touch keep their widths, so that 2025111 is never guessed at. */
  private static List<PatternStep> withWidths(List<PatternStep> steps) {
    List<PatternStep> sized = new ArrayList<>(steps);
    int reserved = 0;
    for (int i = steps.size() - 1; i >= 0; i--) {
      if (!(steps.get(i) instanceof PatternStep.Digits digits)) {
        reserved = 0;
        continue;
      }
      TimeField field = digits.field();
      boolean touches = reserved > 0 || (i > 0 && steps.get(i - 1) instanceof PatternStep.Digits);
      boolean isYear = field == TimeField.YEAR || field == TimeField.WEEK_YEAR;
      int fewest = touches || isYear ? digits.fewest() : 1;
      boolean open = field == TimeField.NANO && !touches;
      if (open && i > 0 && !isDecimalMark(steps.get(i - 1))) {
        fewest = Math.min(digits.fewest(), AutoClock.FEWEST_UNMARKED_FRACTION_DIGITS);
      }
      int most = open ? MOST_FRACTION_DIGITS : digits.most();
      // A fixed-width number need not look ahead, so the next ones may be space-padded.
      sized.set(
          i,
          new PatternStep.Digits(
              field, fewest, most, fewest == most ? 0 : reserved, digits.firstYear()));
      reserved += fewest;
    }
    return sized;
  }
}
