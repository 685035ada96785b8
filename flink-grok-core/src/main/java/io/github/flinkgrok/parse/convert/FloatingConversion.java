package io.github.flinkgrok.parse.convert;

import static java.nio.charset.StandardCharsets.US_ASCII;

import org.jspecify.annotations.Nullable;

/** A number into the nearest FLOAT or DOUBLE, unless it overflows or underflows to zero. */
final class FloatingConversion implements Conversion {
  private final boolean single;
  private final int exactDigits;
  private final int exactExponent;
  private final Numeral numeral = new Numeral();

  /**
   * @param single FLOAT rather than DOUBLE
   */
  FloatingConversion(boolean single) {
    this.single = single;
    exactDigits = single ? 7 : 15;
    exactExponent = single ? 10 : Numeral.LONG_DIGITS;
  }

  @Override
  public @Nullable String write(byte[] bytes, int start, int end, ColumnSink sink) {
    if (!numeral.scan(bytes, start, end)) {
      return "it is not a number";
    }
    double value;
    if (numeral.digits <= exactDigits && Math.abs(numeral.exponent) <= exactExponent) {
      value = scaled();
    } else {
      String text = new String(bytes, start, end - start, US_ASCII);
      value = single ? Float.parseFloat(text) : Double.parseDouble(text);
      if (Double.isInfinite(value) || value == 0) {
        return value == 0 ? "it is too close to zero" : "it is too large";
      }
    }
    if (single) {
      sink.writeFloat((float) value);
    } else {
      sink.writeDouble(value);
    }
    return null;
  }

  /**
   * The type holds both operands exactly, so the one operation rounds correctly (Clinger). For a
   * float, rounding through a double first changes nothing, as a double has over twice its digits.
   */
  private double scaled() {
    double significand = (double) numeral.significand;
    double power = (double) Numeral.powerOfTen((int) Math.abs(numeral.exponent));
    double value = numeral.exponent < 0 ? significand / power : significand * power;
    return numeral.negative ? -value : value;
  }
}
