package io.github.flinkgrok.files.content;

import java.io.Serializable;
import org.apache.flink.annotation.Internal;

/**
 * What a file is known by, under any name: its first bytes, and its last bytes when it was seen.
 *
 * @param start the offset of the text, after the NULs that a writer leaves in a truncated file
 * @param head of the text from there, decompressed
 * @param size the number of bytes as they are stored
 * @param tail of the last of those
 */
@Internal
public record Content(long start, Fingerprint head, boolean compressed, long size, Fingerprint tail)
    implements Serializable {
  /** The length of a compressed text that nobody has read to its end. */
  public static final long UNKNOWN = Long.MAX_VALUE;

  /** The most that a head covers. Saved state relies on it. */
  static final int HEAD_BYTES = 16 * 1024;

  /** Whether the head covers all of the text. Other files may well begin with such a text. */
  public boolean isShort() {
    return head.length() < HEAD_BYTES;
  }

  public boolean isEmpty() {
    return head.length() == 0;
  }

  /** The offset of the text's end, or {@link #UNKNOWN}. */
  public long textLength() {
    if (!compressed) {
      return size;
    }
    return isShort() ? start + head.length() : UNKNOWN;
  }
}
