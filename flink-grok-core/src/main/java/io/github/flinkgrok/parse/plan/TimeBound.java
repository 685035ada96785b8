package io.github.flinkgrok.parse.plan;

import io.github.flinkgrok.parse.convert.IntervalText;
import io.github.flinkgrok.parse.convert.TimeContext;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import org.apache.flink.annotation.Internal;

/**
 * A limit on {@code _time}.
 *
 * @param relative whether the milliseconds count from the reference time, instead of from 1970
 */
@Internal
public record TimeBound(long millis, boolean relative) implements Serializable {
  /** Ten thousand years, which is beyond every time that can be read. */
  private static final BigDecimal FARTHEST =
      BigDecimal.valueOf(10 * ChronoUnit.MILLENNIA.getDuration().toMillis());

  /**
   * Reads a distance from the reference time, such as {@code -420weeks} or {@code +1 year}.
   *
   * @throws IllegalArgumentException if it is none
   */
  public static TimeBound relative(String text) {
    BigDecimal millis = IntervalText.MILLIS.read(text, "");
    BigDecimal months = IntervalText.MONTHS.read(text, "");
    if (millis == null && months != null) {
      millis = months.multiply(BigDecimal.valueOf(ChronoUnit.MONTHS.getDuration().toMillis()));
    }
    if (millis == null) {
      throw new IllegalArgumentException("not a length of time");
    }
    return new TimeBound(millis.min(FARTHEST).max(FARTHEST.negate()).longValue(), true);
  }

  public long epochMillis(TimeContext times) {
    return relative ? times.reference() + millis : millis;
  }
}
