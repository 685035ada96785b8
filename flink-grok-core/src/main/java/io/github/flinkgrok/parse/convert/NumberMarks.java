package io.github.flinkgrok.parse.convert;

import java.io.Serializable;
import org.apache.flink.annotation.Internal;

/**
 * How numbers are written. Each mark is one character, which need not be ASCII.
 *
 * @param thousands empty if digits are not grouped
 */
@Internal
public record NumberMarks(String decimal, String thousands) implements Serializable {
  public static final NumberMarks PLAIN = new NumberMarks(".", "");
}
