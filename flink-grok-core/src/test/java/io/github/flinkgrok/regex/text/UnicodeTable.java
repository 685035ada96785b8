package io.github.flinkgrok.regex.text;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Prints {@code unicode.txt}. Run it on Java 17: {@code java UnicodeTable.java > unicode.txt}. */
final class UnicodeTable {
  /** In the order of {@link Character#getType}, which skips 17. */
  private static final String[] CATEGORIES =
      "cn lu ll lt lm lo mn me mc nd nl no zs zl zp cc cf - co cs pd ps pe pc po sm sc sk so pi pf"
          .split(" ", -1);

  private static final Map<String, String> LONG_NAMES =
      Map.of(
          "letter",
          "l",
          "mark",
          "m",
          "number",
          "n",
          "punctuation",
          "p",
          "symbol",
          "s",
          "separator",
          "z",
          "control",
          "cc",
          "titlecase",
          "lt",
          "uppercaseletter",
          "lu",
          "lowercaseletter",
          "ll");

  private UnicodeTable() {}

  public static void main(String[] args) {
    System.out.print(text());
  }

  static String text() {
    Map<String, BitSet> sets = new TreeMap<>();
    StringBuilder folds = new StringBuilder("=folds");
    for (int c = 0; c <= Character.MAX_CODE_POINT; c++) {
      String category = CATEGORIES[Character.getType(c)];
      String script = Character.UnicodeScript.of(c).name();
      add(sets, category, c, true);
      add(sets, category.substring(0, 1), c, true);
      add(sets, script.toLowerCase(Locale.ROOT).replace("_", ""), c, !script.equals("UNKNOWN"));
      add(sets, "lc", c, Arrays.asList("lu", "ll", "lt").contains(category));
      add(sets, "alphabetic", c, Character.isAlphabetic(c));
      add(sets, "ideographic", c, Character.isIdeographic(c));
      add(sets, "lowercase", c, Character.isLowerCase(c));
      add(sets, "uppercase", c, Character.isUpperCase(c));
      add(sets, "whitespace", c, Character.isSpaceChar(c) || (c >= 9 && c <= 13) || c == 0x85);
      add(sets, "joincontrol", c, c == 0x200C || c == 0x200D);
      int folded = Character.toLowerCase(Character.toUpperCase(c));
      // The Turkish dotted and dotless i fold only in Turkish.
      if (folded != c && c != 0x130 && c != 0x131) {
        folds.append(" %x %x".formatted(c, folded));
      }
    }
    LONG_NAMES.forEach((name, category) -> sets.put(name, sets.get(category)));
    StringBuilder text =
        new StringBuilder(
            """
            # Unicode 13.0, printed by UnicodeTable in the tests.
            # A row is a property, then each range's first code point and the one after its last.
            # The last row pairs each character with the one that it folds to.
            """);
    sets.forEach(
        (name, set) -> {
          text.append(name);
          for (int at = set.nextSetBit(0); at >= 0; at = set.nextSetBit(set.nextClearBit(at))) {
            text.append(" %x %x".formatted(at, set.nextClearBit(at)));
          }
          text.append('\n');
        });
    return text.append(folds).append('\n').toString();
  }

  private static void add(Map<String, BitSet> sets, String name, int codePoint, boolean member) {
    if (member) {
      sets.computeIfAbsent(name, key -> new BitSet()).set(codePoint);
    }
  }
}
