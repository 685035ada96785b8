package io.github.flinkgrok.breaker.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.regex.text.Scan;
import java.util.Arrays;
import org.apache.flink.annotation.Internal;

/**
 * A reused view of a stage's text, such as a line, and where it starts. It may not be valid UTF-8.
 */
@Internal
public final class TextSpan {
  private static final byte[] MARK = "\uFEFF".getBytes(UTF_8);
  public byte[] bytes = new byte[0];
  public int start;
  public int end;
  public long position;
  public long linesBefore;

  /** Whether the text is known to be all ASCII. */
  public boolean ascii;

  public TextSpan set(byte[] bytes, int start, int end, long position, long linesBefore) {
    this.bytes = bytes;
    this.start = start;
    this.end = end;
    this.position = position;
    this.linesBefore = linesBefore;
    this.ascii = false;
    return this;
  }

  /** Files that were put end to end have their byte-order marks at the start of a line. */
  public int afterByteOrderMark() {
    int after = start + MARK.length;
    boolean marked =
        !ascii && after < end && Arrays.equals(bytes, start, after, MARK, 0, MARK.length);
    return marked ? after : start;
  }

  public boolean isBlank() {
    return Scan.nonBlank(bytes, start, end) == end;
  }

  /** For a line that was cut at LF alone. */
  public boolean isBlankBeforeCr() {
    int first = Scan.nonBlank(bytes, start, end);
    return first == end || (first == end - 1 && bytes[first] == '\r');
  }

  public boolean isIndented() {
    return start < end && (bytes[start] == ' ' || bytes[start] == '\t');
  }

  /** A space, a tab or LF. */
  public static boolean isWhite(byte value) {
    return value == '\n' || value == ' ' || value == '\t';
  }

  public String text() {
    return new String(bytes, start, end - start, UTF_8);
  }
}
