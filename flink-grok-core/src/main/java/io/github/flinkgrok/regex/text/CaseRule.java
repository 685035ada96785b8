package io.github.flinkgrok.regex.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.annotation.Internal;

/** Which characters count as the same letter. One character never stands for two, as ß for ss. */
@Internal
public enum CaseRule {
  EXACT,
  IGNORE_ASCII,
  IGNORE_UNICODE;

  private static final CharSet ASCII_LETTERS =
      CharSet.range('a', 'z').union(CharSet.range('A', 'Z'));

  /** The set, with every other case of its members. */
  public CharSet widen(CharSet set) {
    if (this == EXACT) {
      return set;
    }
    if (set.single() >= 0) {
      return casesOf(set.single());
    }
    List<CharSet> parts = new ArrayList<>(List.of(set));
    if (this == IGNORE_ASCII || set.isAscii()) {
      for (int letter : set.intersect(ASCII_LETTERS).firstBytes().members()) {
        parts.add(casesOf(letter));
      }
    } else {
      Letters.CASES.forEach(
          (letter, cases) -> {
            if (set.contains(letter)) {
              parts.add(cases);
            }
          });
    }
    return CharSet.union(parts);
  }

  private CharSet casesOf(int codePoint) {
    CharSet itself = CharSet.of(codePoint);
    if (this == IGNORE_UNICODE) {
      return Letters.CASES.getOrDefault(codePoint, itself);
    }
    return ASCII_LETTERS.contains(codePoint) ? itself.union(CharSet.of(codePoint ^ 0x20)) : itself;
  }

  boolean same(int one, int other) {
    return switch (this) {
      case EXACT -> one == other;
      case IGNORE_ASCII -> one == other || (ASCII_LETTERS.contains(one) && (one ^ 0x20) == other);
      case IGNORE_UNICODE ->
          one == other || Letters.CASES.getOrDefault(one, CharSet.NONE).contains(other);
    };
  }

  /**
   * Reads the text {@code [from, to)} again at {@code at}.
   *
   * @return the position after it, or the complement of the position where it differs
   */
  public int repeat(byte[] text, int from, int to, int at, int end) {
    int position = at;
    for (int original = from; original < to; ) {
      if (position >= end) {
        return ~position;
      }
      int afterOriginal = Utf8.after(text, original, to);
      int after = Utf8.after(text, position, end);
      if (!same(Utf8.decode(text, original, afterOriginal), Utf8.decode(text, position, after))) {
        return ~position;
      }
      original = afterOriginal;
      position = after;
    }
    return position;
  }

  private static final class Letters {
    static final Map<Integer, CharSet> CASES = new HashMap<>();

    static {
      int[] pairs = Unicode.numbers("=folds");
      for (int i = 0; i < pairs.length; i += 2) {
        int folded = pairs[i + 1];
        CASES.put(
            folded, CASES.getOrDefault(folded, CharSet.of(folded)).union(CharSet.of(pairs[i])));
      }
      for (int i = 0; i < pairs.length; i += 2) {
        CASES.put(pairs[i], CASES.getOrDefault(pairs[i + 1], CharSet.NONE));
      }
    }
  }
}
