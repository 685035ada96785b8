package io.github.flinkgrok.breaker.rules;

import io.github.flinkgrok.regex.text.Scan;

/** A view of a decimal number's text, which is compared digit by digit, and so exactly. Reused. */
final class DecimalText {
  /** Larger than any constant's exponent, so a cap here changes no comparison. */
  private static final long EXPONENT_CAP = 1L << 40;

  private byte[] text = {};
  private int sign;

  /** From the first digit that is not zero to the last digit, with perhaps a point among them. */
  private int first;

  private int end;

  /** The value is {@code 0.digits} times ten to this power. */
  private long exponent;

  /** Returns whether the text is {@code [+-]digits[.digits][e[+-]digits]}, between any spaces. */
  boolean read(byte[] bytes, int from, int to) {
    int start = Scan.nonBlank(bytes, from, to);
    int integer = afterSign(bytes, start, to);
    int point = afterDigits(bytes, integer, to);
    boolean hasPoint = point < to && bytes[point] == '.';
    text = bytes;
    end = hasPoint ? afterDigits(bytes, point + 1, to) : point;
    if (end - integer == (hasPoint ? 1 : 0)) {
      return false;
    }
    first = integer;
    while (first < end && (bytes[first] == '0' || bytes[first] == '.')) {
      first++;
    }
    sign = first == end ? 0 : bytes[start] == '-' ? -1 : 1;
    exponent = first < point ? point - first : point - first + 1;
    int after = end < to && (bytes[end] | 0x20) == 'e' ? readExponent(end + 1, to) : end;
    return Scan.nonBlank(bytes, after, to) == to;
  }

  /** Returns the index after the exponent, or that of its letter if it has no digits. */
  private int readExponent(int start, int to) {
    int digits = afterSign(text, start, to);
    int after = afterDigits(text, digits, to);
    if (after == digits) {
      return start - 1;
    }
    long written = 0;
    for (int i = digits; i < after; i++) {
      written = Math.min(10 * written + (text[i] - '0'), EXPONENT_CAP);
    }
    exponent += text[start] == '-' ? -written : written;
    return after;
  }

  int compareWith(DecimalText other) {
    if (sign != other.sign || sign == 0) {
      return Integer.compare(sign, other.sign);
    }
    int order = Long.compare(exponent, other.exponent);
    for (int i = first, j = other.first; order == 0 && (i < end || j < other.end); i++, j++) {
      i = skipPoint(i);
      j = other.skipPoint(j);
      order = digit(i) - other.digit(j);
    }
    return sign * order;
  }

  private int skipPoint(int at) {
    return at < end && text[at] == '.' ? at + 1 : at;
  }

  private int digit(int at) {
    return at < end ? text[at] : '0';
  }

  private static int afterSign(byte[] bytes, int at, int end) {
    return at < end && (bytes[at] == '-' || bytes[at] == '+') ? at + 1 : at;
  }

  private static int afterDigits(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end && bytes[at] >= '0' && bytes[at] <= '9') {
      at++;
    }
    return at;
  }
}
