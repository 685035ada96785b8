package io.github.flinkgrok.breaker.json;

import java.io.IOException;
import java.io.InputStream;

/**
 * Gives one parser text after text, since a new parser for each would cost more than a short text
 * takes to read. It fails if the parser asks for more than the current text.
 */
final class JsonInput extends InputStream {
  private byte[] text = {};
  private int position;
  private int end;

  /** All bytes that the parser has been given. */
  private long given;

  /** From the parser's count of bytes to an index into the text. */
  private long shift;

  void next(byte[] bytes, int start, int end, boolean newParser) {
    this.text = bytes;
    this.position = start;
    this.end = end;
    given = newParser ? 0 : given;
    shift = start - given;
  }

  int indexOf(long byteOffset) {
    return (int) (byteOffset + shift);
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (position > end) {
      throw new IOException("it ends before the value is complete");
    }
    int count = Math.min(length, end - position);
    System.arraycopy(text, position, buffer, offset, count);
    if (position == end) {
      // A number or a word is only complete when something follows it.
      buffer[offset + count++] = ' ';
    }
    position += count;
    given += count;
    return count;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) == 1 ? one[0] & 0xFF : -1;
  }
}
