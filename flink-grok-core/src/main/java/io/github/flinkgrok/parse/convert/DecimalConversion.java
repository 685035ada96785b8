package io.github.flinkgrok.parse.convert;

import java.math.BigDecimal;
import org.apache.flink.table.types.logical.DecimalType;
import org.jspecify.annotations.Nullable;

/** A number into DECIMAL, exactly: one that would have to be rounded is a bad value. */
final class DecimalConversion implements Conversion {
  private final DecimalType type;
  private final Numeral numeral = new Numeral();
  private final char[] unscaledDigits;

  DecimalConversion(DecimalType type) {
    this.type = type;
    unscaledDigits = new char[type.getPrecision()];
  }

  @Override
  public @Nullable String write(byte[] bytes, int start, int end, ColumnSink sink) {
    if (!numeral.scan(bytes, start, end)) {
      return "it is not a number";
    }
    long zeros = numeral.exponent + type.getScale();
    if (zeros < 0) {
      return "it has more than " + type.getScale() + " digits after the point";
    }
    if (numeral.digits + zeros > type.getPrecision()) {
      return "it has more than "
          + (type.getPrecision() - type.getScale())
          + " digits before the point";
    }
    if (type.getPrecision() <= Numeral.LONG_DIGITS) {
      long unscaled = numeral.significand * Numeral.powerOfTen((int) zeros);
      sink.writeDecimal(numeral.negative ? -unscaled : unscaled, type);
    } else {
      BigDecimal value = significand(bytes).scaleByPowerOfTen((int) numeral.exponent);
      sink.writeDecimal((numeral.negative ? value.negate() : value).setScale(type.getScale()));
    }
    return null;
  }

  private BigDecimal significand(byte[] bytes) {
    if (numeral.digits <= Numeral.LONG_DIGITS) {
      return BigDecimal.valueOf(numeral.significand);
    }
    for (int at = numeral.firstDigit, count = 0; count < numeral.digits; at++) {
      if (bytes[at] != '.') {
        unscaledDigits[count++] = (char) bytes[at];
      }
    }
    return new BigDecimal(unscaledDigits, 0, numeral.digits);
  }
}
