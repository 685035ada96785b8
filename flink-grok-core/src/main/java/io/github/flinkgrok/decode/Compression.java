package io.github.flinkgrok.decode;

import io.airlift.compress.zstd.ZstdInputStream;
import io.github.flinkgrok.event.Messages;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Objects;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** Opens gzip, bzip2 and zstd files by their content, and refuses what it would misread. */
public final class Compression {
  private static final int BUFFER_BYTES = 64 * 1024;

  private Compression() {}

  /**
   * The decompressed bytes of a file, read from its start. Closing the result closes {@code raw}.
   *
   * @throws IOException here or from a later read, naming the file, if it is damaged, cut off or in
   *     a format that is not supported
   */
  public static InputStream open(String fileName, InputStream raw) throws IOException {
    PushbackInputStream in = new PushbackInputStream(raw, Packing.HEAD_BYTES);
    Packing packing = Packing.ofContent(peek(in));
    if (packing == null) {
      Packing promised = Packing.ofName(fileName);
      if (promised == null) {
        return in;
      }
      throw promised.isSupported()
          ? failure(fileName, "its name says " + promised + ", but its content is not " + promised)
          : unsupported(fileName, promised.toString());
    }
    if (!packing.isSupported()) {
      throw unsupported(fileName, packing.toString());
    }
    Decompressed text = new Decompressed(fileName, packing, in);
    Packing inner = Packing.ofContent(peek(text));
    if (inner != null) {
      throw unsupported(fileName, inner + " inside " + packing);
    }
    return text;
  }

  /** Whether a stream from {@link #open} decompresses, so its offsets are not the file's. */
  public static boolean isCompressed(InputStream opened) {
    return opened instanceof Decompressed;
  }

  private static byte[] peek(PushbackInputStream in) throws IOException {
    byte[] head = in.readNBytes(Packing.HEAD_BYTES);
    in.unread(head);
    return head;
  }

  private static IOException unsupported(String fileName, String format) {
    return failure(
        fileName,
        "it is " + format + ", which is not supported. Unpack it, or use gzip, bzip2 or zstd");
  }

  private static IOException failure(String fileName, String cause) {
    return new IOException(Messages.printable("Cannot read " + fileName + ": " + cause + "."));
  }

  /** Gives the libraries' failures, some of which are unchecked, the file's name. */
  private static final class Decompressed extends PushbackInputStream {
    private final String fileName;
    private final Packing packing;

    @SuppressWarnings("deprecation") // The Commons Compress that Flink brings has no gzip builder.
    Decompressed(String fileName, Packing packing, InputStream compressed) throws IOException {
      super(compressed, Packing.HEAD_BYTES);
      this.fileName = fileName;
      this.packing = packing;
      InputStream buffered = new BufferedInputStream(compressed, BUFFER_BYTES);
      try {
        in =
            switch (packing) {
              case GZIP -> new GzipCompressorInputStream(buffered, true);
              case BZIP2 -> new BZip2CompressorInputStream(buffered, true);
              default -> new ZstdInputStream(new ZstdFrames(buffered));
            };
      } catch (IOException | RuntimeException e) {
        throw damaged(e);
      }
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int start, int length) throws IOException {
      Objects.checkFromIndexSize(start, length, into.length);
      try {
        return super.read(into, start, length);
      } catch (IOException | RuntimeException e) {
        throw damaged(e);
      }
    }

    @Override
    public long skip(long count) throws IOException {
      return count <= 0 ? 0 : Math.max(0, read(new byte[(int) Math.min(count, BUFFER_BYTES)]));
    }

    private IOException damaged(Exception cause) {
      String detail =
          cause instanceof EOFException || cause.getMessage() == null
              ? "it ends too early"
              : cause.getMessage();
      String why =
          detail.startsWith("Window size too large")
              ? "its zstd window is over 8 MiB, which is not supported. Compress it again without"
                  + " --long or --ultra"
              : "its " + packing + " data is damaged or cut off (" + detail + ")";
      IOException failure = failure(fileName, why);
      failure.initCause(cause);
      return failure;
    }
  }
}
