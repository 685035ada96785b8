package io.github.flinkgrok.parse.convert;

/**
 * A scanned decimal number, {@code [+-]digits[.digits][e[+-]digits]}, as its significant digits and
 * a power of ten: {@code -0.0120} is 12 times ten to the -3. The object is reused.
 */
final class Numeral {
  /** As many digits as always fit a long. */
  static final int LONG_DIGITS = 18;

  /** Beyond every type's range and every text's length, so a larger exponent changes nothing. */
  private static final long EXPONENT_CAP = 1L << 40;

  private static final long[] POWERS_OF_TEN = new long[LONG_DIGITS + 1];

  static {
    POWERS_OF_TEN[0] = 1;
    for (int i = 1; i <= LONG_DIGITS; i++) {
      POWERS_OF_TEN[i] = 10 * POWERS_OF_TEN[i - 1];
    }
  }

  boolean negative;

  /** How many digits lie between the first and the last that is not zero; none for zero. */
  int digits;

  /** Their value, if there are no more than {@link #LONG_DIGITS}. */
  long significand;

  long exponent;

  /** Where they start in the text. A point may stand among them. */
  int firstDigit;

  static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  /** Returns whether all of the text, which is not empty, is a number. */
  boolean scan(byte[] bytes, int start, int end) {
    negative = bytes[start] == '-';
    digits = 0;
    significand = 0;
    exponent = 0;
    int at = negative || bytes[start] == '+' ? start + 1 : start;
    int zeros = 0;
    boolean anyDigit = false;
    boolean fraction = false;
    for (; at < end; at++) {
      int digit = bytes[at] - '0';
      if (bytes[at] == '.' && !fraction) {
        fraction = true;
        continue;
      }
      if (digit < 0 || digit > 9) {
        break;
      }
      anyDigit = true;
      if (fraction) {
        exponent--;
      }
      if (digit == 0) {
        zeros++;
        continue;
      }
      if (digits == 0) {
        firstDigit = at;
        zeros = 0;
      }
      digits += zeros + 1;
      if (digits <= LONG_DIGITS) {
        significand = significand * POWERS_OF_TEN[zeros + 1] + digit;
      }
      zeros = 0;
    }
    exponent += zeros;
    if (!anyDigit || (at < end && !scanExponent(bytes, at, end))) {
      return false;
    }
    if (digits == 0) {
      exponent = 0;
    }
    return true;
  }

  private boolean scanExponent(byte[] bytes, int start, int end) {
    int at = start + 1;
    if ((bytes[start] | 0x20) != 'e' || at == end) {
      return false;
    }
    boolean down = bytes[at] == '-';
    if ((down || bytes[at] == '+') && ++at == end) {
      return false;
    }
    long written = 0;
    for (; at < end; at++) {
      int digit = bytes[at] - '0';
      if (digit < 0 || digit > 9) {
        return false;
      }
      written = Math.min(10 * written + digit, EXPONENT_CAP);
    }
    exponent += down ? -written : written;
    return true;
  }
}
