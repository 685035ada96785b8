package io.github.flinkgrok.time;

/** A count since 1970, of seconds or of a smaller unit, with an optional sign and fraction. */
enum EpochLayout implements TimeLayout {
  SECONDS(1, 10),
  MILLIS(1_000, 13),
  MICROS(1_000_000, 16),
  NANOS(1_000_000_000, 19);

  private static final int NANOS_PER_SECOND = 1_000_000_000;
  private static final int MOST_DIGITS = 19;

  private final int perSecond;

  /** How many digits it has from 2001 to 2286. */
  private final int usualDigits;

  EpochLayout(int perSecond, int usualDigits) {
    this.perSecond = perSecond;
    this.usualDigits = usualDigits;
  }

  @Override
  public boolean read(TimeCursor text) {
    boolean negative = !text.inFreeText && text.skip('-');
    int digits = text.countDigits(MOST_DIGITS + 1);
    if (digits == 0 || digits > MOST_DIGITS || (text.inFreeText && digits != usualDigits)) {
      return false;
    }
    int belowSecond = Math.min(digits, usualDigits - SECONDS.usualDigits);
    long seconds = text.take(digits - belowSecond);
    long nanos = text.take(belowSecond) * (NANOS_PER_SECOND / perSecond);
    int mark = text.peek(0);
    if ((mark == '.' || (mark == ',' && !text.inFreeText)) && TimeCursor.isDigit(text.peek(1))) {
      text.at++;
      nanos += text.takeFraction(text.countDigits(Integer.MAX_VALUE)) / perSecond;
    }
    if (seconds < 0) {
      return false; // Overflow.
    }
    boolean borrows = negative && nanos > 0;
    text.set(TimeField.EPOCH_SECOND, (negative ? -seconds : seconds) - (borrows ? 1 : 0));
    text.set(TimeField.NANO, borrows ? NANOS_PER_SECOND - nanos : nanos);
    return true;
  }

  @Override
  public int fields() {
    return TimeField.EPOCH_SECOND.bit | TimeField.NANO.bit;
  }
}
