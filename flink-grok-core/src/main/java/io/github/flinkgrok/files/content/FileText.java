package io.github.flinkgrok.files.content;

import io.github.flinkgrok.decode.BulkInputStream;
import io.github.flinkgrok.decode.Compression;
import io.github.flinkgrok.files.listing.ListedFile;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.flink.annotation.Internal;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** An open file's text: decompressed, and without what was appended since it was listed. */
@Internal
public final class FileText implements Closeable {
  private static final int TAIL_BYTES = 4 * 1024;

  /** Fewer NULs may be part of a character in UTF-32. */
  private static final int SHORTEST_HOLE = 4;

  private final ListedFile file;
  private final StoredBytes stored;
  private final long size;

  /** What the file must still hold after each read, if that is checked. */
  private @Nullable Content expected;

  private final boolean compressed;
  private long start;
  private byte[] head;

  /** The text after the head, until somebody reads it. It spares a remote file a second request. */
  private @Nullable InputStream afterHead;

  public static FileText open(ListedFile file) throws IOException {
    return open(file, 0, null);
  }

  /** Opens a file that is likely to have grown from this content, whose NULs are not read again. */
  public static FileText openSuccessor(ListedFile file, Content earlier) throws IOException {
    return open(file, earlier.start(), null);
  }

  /**
   * Opens a file that has to hold this content, and gives no byte that is not part of it.
   *
   * @throws MissingFileException here or from a later read, if it does not
   */
  public static FileText openExactly(ListedFile file, Content content) throws IOException {
    return open(file, content.start(), content);
  }

  /** Opens a file that has to go on holding what it holds now. */
  public static FileText openAsItIs(ListedFile file) throws IOException {
    FileText text = open(file);
    try {
      text.expected = text.stored.isLocal() ? text.content() : null;
      return text;
    } catch (IOException e) {
      IOUtils.closeQuietly(text);
      throw e;
    }
  }

  private static FileText open(ListedFile file, long likelyStart, @Nullable Content expected)
      throws IOException {
    StoredBytes stored = StoredBytes.open(file);
    try {
      return new FileText(file, stored, likelyStart, expected);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(stored);
      throw e;
    }
  }

  private FileText(
      ListedFile file, StoredBytes stored, long likelyStart, @Nullable Content expected)
      throws IOException {
    this.file = file;
    this.stored = stored;
    this.size = expected == null ? file.size() : expected.size();
    this.expected = expected;
    if (expected != null && !hasStoredTail(expected)) {
      throw new MissingFileException(file);
    }
    InputStream text = decompressed();
    compressed = Compression.isCompressed(text);
    head = text.readNBytes(Content.HEAD_BYTES);
    // A position of version 1 counts such NULs as text.
    if (leadingNuls(head) >= SHORTEST_HOLE && (expected == null || expected.start() > 0)) {
      if (!compressed && endsHole(likelyStart)) {
        start = likelyStart;
        text = new Stored(start);
        head = text.readNBytes(Content.HEAD_BYTES);
      }
      for (int nuls = leadingNuls(head); nuls > 0; nuls = leadingNuls(head)) {
        start += nuls;
        head =
            ArrayUtils.addAll(Arrays.copyOfRange(head, nuls, head.length), text.readNBytes(nuls));
      }
    }
    afterHead = text;
    if (expected != null && !beginsAs(expected)) {
      throw new MissingFileException(file);
    }
  }

  private static int leadingNuls(byte[] bytes) {
    int count = 0;
    while (count < bytes.length && bytes[count] == 0) {
      count++;
    }
    return count;
  }

  private boolean endsHole(long offset) throws IOException {
    return offset >= SHORTEST_HOLE
        && offset < size
        && leadingNuls(storedBefore(offset + 1, SHORTEST_HOLE + 1)) == SHORTEST_HOLE;
  }

  /** The first bytes of the text. */
  public byte[] head() {
    return head;
  }

  public byte[] firstStoredBytes(int count) throws IOException {
    return compressed || start > 0 ? storedBefore(count, count) : Arrays.copyOf(head, count);
  }

  public Content content() throws IOException {
    int length = (int) Math.min(size, TAIL_BYTES);
    byte[] tail = storedBefore(size, length);
    // The head is read before the tail, so it is checked again: the file may have been truncated
    // between.
    boolean sameHead =
        compressed
            || !stored.isLocal()
            || Arrays.equals(head, storedBefore(start + head.length, head.length));
    if (tail.length < length || !sameHead) {
      throw new MissingFileException(file);
    }
    return new Content(
        start, Fingerprint.of(head, head.length), compressed, size, Fingerprint.of(tail, length));
  }

  /** The content that the file would have if it were not compressed. That takes reading it all. */
  public Content plainContent() throws IOException {
    if (!compressed) {
      return content();
    }
    InputStream text = from(0);
    byte[] tail = {};
    long length = 0;
    byte[] block = new byte[16 * TAIL_BYTES];
    for (int count; (count = text.readNBytes(block, 0, block.length)) > 0; length += count) {
      tail =
          ArrayUtils.addAll(
              tail, Arrays.copyOfRange(block, Math.max(0, count - TAIL_BYTES), count));
      tail = Arrays.copyOfRange(tail, Math.max(0, tail.length - TAIL_BYTES), tail.length);
    }
    return new Content(
        start, Fingerprint.of(head, head.length), false, length, Fingerprint.of(tail, tail.length));
  }

  /** Whether this text begins with that content, as far as its head and its tail can tell. */
  public boolean holds(Content content) throws IOException {
    if (!beginsAs(content)) {
      return false;
    }
    if (content.isShort()) {
      return true;
    }
    if (content.compressed() == compressed) {
      return content.size() <= size && hasStoredTail(content);
    }
    if (content.compressed()) {
      return false;
    }
    int length = content.tail().length();
    try {
      byte[] tail = from(content.size() - length).readNBytes(length);
      return Fingerprint.of(tail, tail.length).equals(content.tail());
    } catch (EOFException e) {
      return false;
    }
  }

  public boolean beginsAs(Content content) {
    int length = content.head().length();
    return start == content.start()
        && head.length >= length
        && Fingerprint.of(head, length).equals(content.head());
  }

  /**
   * Whether the file has more bytes than were listed. HDFS lists a growing file as it last synced.
   */
  public boolean hasGrown() throws IOException {
    return stored.read(size, new byte[1], 0, 1) > 0;
  }

  /** The text from an offset on. */
  public InputStream from(long offset) throws IOException {
    InputStream rest = afterHead;
    if (rest != null && offset >= start && offset <= start + head.length) {
      afterHead = null;
      int skipped = (int) (offset - start);
      return new SequenceInputStream(
          new ByteArrayInputStream(head, skipped, head.length - skipped), rest);
    }
    if (!compressed) {
      return new Stored(offset);
    }
    InputStream text = decompressed();
    text.skipNBytes(offset);
    return text;
  }

  /**
   * Fails if the bytes that were read so far may have come from another text, after a truncation.
   */
  public void checkUnchanged() throws IOException {
    if (expected != null && stored.isLocal() && !hasStoredTail(expected)) {
      throw new MissingFileException(file);
    }
  }

  private InputStream decompressed() throws IOException {
    return Compression.open(file.path().toString(), new Stored(0));
  }

  private boolean hasStoredTail(Content content) throws IOException {
    // State of version 1 may have no tail. Then only the size is checked.
    int length = (int) Math.min(content.size(), Math.max(1, content.tail().length()));
    byte[] tail = storedBefore(content.size(), length);
    return tail.length == length
        && Fingerprint.of(tail, content.tail().length()).equals(content.tail());
  }

  /** Fewer than asked for if the file ends before. */
  private byte[] storedBefore(long end, int length) throws IOException {
    byte[] bytes = new byte[length];
    for (int filled = 0, count; filled < length; filled += count) {
      count = stored.read(end - length + filled, bytes, filled, length - filled);
      if (count < 0) {
        return Arrays.copyOf(bytes, filled);
      }
    }
    return bytes;
  }

  @Override
  public void close() throws IOException {
    stored.close();
  }

  /** The stored bytes up to the size, which must all be there. */
  private final class Stored extends BulkInputStream {
    private long position;

    Stored(long position) {
      this.position = position;
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
      if (length == 0 || position >= size) {
        return length == 0 ? 0 : -1;
      }
      int count = stored.read(position, into, at, (int) Math.min(length, size - position));
      if (count < 0) {
        throw new MissingFileException(file);
      }
      position += count;
      return count;
    }
  }
}
