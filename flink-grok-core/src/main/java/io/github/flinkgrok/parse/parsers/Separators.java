package io.github.flinkgrok.parse.parsers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.regex.text.Scan;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Finds any of some texts. Where two start at the same place, the longer counts. */
final class Separators {
  static final List<String> WHITE_SPACE = List.of(" ", "\t", "\n", "\r", "\f", "\013");

  private final byte[][] texts;
  private final boolean[] isFirstByte = new boolean[256];
  private final boolean singleBytes;
  private final boolean whiteSpace;

  Separators(List<String> separators) {
    this.texts =
        separators.stream()
            .map(text -> text.getBytes(UTF_8))
            .sorted(Comparator.comparingInt(bytes -> -bytes.length))
            .toArray(byte[][]::new);
    for (byte[] text : texts) {
      isFirstByte[text[0] & 0xFF] = true;
    }
    this.singleBytes = texts[0].length == 1;
    this.whiteSpace = separators.equals(WHITE_SPACE);
  }

  /** The length of the separator at this index, or 0 if there is none. */
  int lengthAt(byte[] text, int at, int end) {
    if (at >= end || !isFirstByte[text[at] & 0xFF]) {
      return 0;
    }
    if (singleBytes) {
      return 1;
    }
    for (byte[] separator : texts) {
      int length = separator.length;
      if (length <= end - at && Arrays.equals(text, at, at + length, separator, 0, length)) {
        return length;
      }
    }
    return 0;
  }

  /** The index of the next separator, or {@code end}. */
  int next(byte[] text, int start, int end) {
    int at = candidate(text, start, end);
    while (at < end && lengthAt(text, at, end) == 0) {
      at = candidate(text, at + 1, end);
    }
    return at;
  }

  /** Skips bytes that start no separator, eight at a time where that is possible. */
  private int candidate(byte[] text, int start, int end) {
    if (whiteSpace) {
      return Scan.until(text, start, end, 0, 0, ' ' + 1, false);
    }
    return texts.length == 1 ? Scan.until(text, start, end, texts[0][0] & 0xFF) : start;
  }
}
