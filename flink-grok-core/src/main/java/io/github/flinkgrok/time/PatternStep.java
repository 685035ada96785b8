package io.github.flinkgrok.time;

import java.util.List;

/** The pieces of a java.time or strptime pattern. */
sealed interface PatternStep extends TimeLayout {
  @Override
  default int fields() {
    return 0;
  }

  /**
   * A number, or a fraction if the field is {@code NANO}.
   *
   * @param reserved how many digits it leaves to the numbers that follow it directly
   * @param firstYear the first year that two digits can mean; 0 for any other number
   */
  record Digits(TimeField field, int fewest, int most, int reserved, int firstYear)
      implements PatternStep {
    @Override
    public boolean read(TimeCursor text) {
      if (field == TimeField.DAY && text.skip(' ')) {
        text.set(field, text.peek(0) - '0');
        return TimeCursor.isDigit(text.takeFolded());
      }
      int digits = text.countDigits(most + reserved) - reserved;
      if (digits < fewest) {
        return false;
      }
      if (field == TimeField.SECOND) {
        text.secondAt = digits == 2 ? text.at : TimeCursor.NO_PLACE;
      }
      long value = field == TimeField.NANO ? text.takeFraction(digits) : text.take(digits);
      text.set(field, firstYear == 0 ? value : Days.fullYear(value, firstYear));
      return true;
    }

    @Override
    public int fields() {
      return field.bit;
    }
  }

  /** A character, folded, or its alternative. */
  record Literal(int character, int alternative) implements PatternStep {
    @Override
    public boolean read(TimeCursor text) {
      int found = text.takeFolded();
      return found == character || found == alternative;
    }
  }

  /** Any run of spaces, since logs pad their days and hours. */
  record Spaces(boolean required) implements PatternStep {
    @Override
    public boolean read(TimeCursor text) {
      return text.skipSpaces() || !required;
    }
  }

  /**
   * A month, a weekday or AM or PM.
   *
   * @param beforeDot whether the next step wants the dot that may end an abbreviation
   */
  record Word(TimeField field, Words words, boolean beforeDot) implements PatternStep {
    @Override
    public boolean read(TimeCursor text) {
      int number = words.take(text);
      if (number == Words.NONE) {
        return false;
      }
      if (beforeDot && text.peek(-1) == '.' && text.peek(0) != '.') {
        text.at--;
      }
      text.set(field, number);
      return true;
    }

    @Override
    public int fields() {
      return field.bit;
    }
  }

  /** A zone in any spelling, since the dialects disagree on which letter means which. */
  record Zone(Zones zones) implements PatternStep {
    @Override
    public boolean read(TimeCursor text) {
      return zones.read(text);
    }
  }

  /** An epoch with its sign and fraction. */
  record Epoch(EpochLayout unit) implements PatternStep {
    @Override
    public boolean read(TimeCursor text) {
      return unit.read(text);
    }

    @Override
    public int fields() {
      return unit.fields();
    }
  }

  /** Steps one after another: a whole pattern, or an optional section of one. */
  final class Sequence implements PatternStep {
    private final PatternStep[] steps;
    private final boolean optional;

    Sequence(List<PatternStep> steps, boolean optional) {
      this.steps = steps.toArray(PatternStep[]::new);
      this.optional = optional;
    }

    @Override
    public boolean read(TimeCursor text) {
      int start = text.at;
      int fields = text.fields;
      for (PatternStep step : steps) {
        // Naming the two commonest steps lets the JIT inline them.
        boolean fits =
            step instanceof Digits digits
                ? digits.read(text)
                : step instanceof Literal literal ? literal.read(text) : step.read(text);
        if (!fits) {
          text.at = start;
          text.fields = fields;
          return optional;
        }
      }
      return true;
    }

    @Override
    public int fields() {
      int fields = 0;
      for (PatternStep step : steps) {
        fields |= step.fields();
      }
      return fields;
    }
  }
}
