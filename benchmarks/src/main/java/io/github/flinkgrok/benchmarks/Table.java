package io.github.flinkgrok.benchmarks;

import java.util.Locale;

/** A Markdown table whose first column is text and whose others are figures. */
public final class Table {
  private final StringBuilder text = new StringBuilder();

  public Table(String... headings) {
    row(headings);
    text.append("|---").append("|---:".repeat(headings.length - 1)).append("|\n");
  }

  public void row(String... cells) {
    text.append("| ").append(String.join(" | ", cells)).append(" |\n");
  }

  public static String number(double value, int decimals) {
    return String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }

  public static String ratio(double value) {
    return number(value, value < 3 ? 2 : 1) + "x";
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
