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
import org.apache.flink.annotation.Internal;

/** Opens gzip, bzip2 and zstd files by their content, and refuses what it would misread. */
@Internal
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
    PushbackInputStream in = new PushbackInputStream(raw, CompressionFormat.HEAD_BYTES);
    byte[] head = peek(in);
    CompressionFormat packing = CompressionFormat.ofContent(head);
    if (packing == null) {
      CompressionFormat promised = CompressionFormat.ofName(fileName);
      if (promised == null) {
        return in;
      }
      String content = head.length == 0 ? "it has no bytes" : "its content is not " + promised;
      throw promised.isSupported()
          ? failure(fileName, "its name says " + promised + ", but " + content)
          : unsupported(fileName, promised.toString());
    }
    if (!packing.isSupported()) {
      throw unsupported(fileName, packing.toString());
    }
    Decompressed text = new Decompressed(new Unpacker(fileName, packing, in));
    CompressionFormat inner = CompressionFormat.ofContent(peek(text));
    if (inner != null) {
      throw unsupported(fileName, inner + " inside " + packing);
    }
    return text;
  }

  /** Whether a stream from {@link #open} decompresses, so its offsets are not the file's. */
  public static boolean isCompressed(InputStream opened) {
    return opened instanceof Decompressed;
  }

  /** Whether a name says that its file is compressed or an archive. */
  public static boolean isPromisedBy(String fileName) {
    return CompressionFormat.ofName(fileName) != null;
  }

  private static byte[] peek(PushbackInputStream in) throws IOException {
    byte[] head = in.readNBytes(CompressionFormat.HEAD_BYTES);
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

  private static final class Decompressed extends PushbackInputStream {
    Decompressed(InputStream text) {
      super(text, CompressionFormat.HEAD_BYTES);
    }
  }

  /** Gives the libraries' failures, some of which are unchecked, the file's name. */
  private static final class Unpacker extends BulkInputStream {
    private final String fileName;
    private final CompressionFormat packing;
    private final InputStream in;

    @SuppressWarnings("deprecation") // The Commons Compress that Flink brings has no gzip builder.
    Unpacker(String fileName, CompressionFormat packing, InputStream compressed)
        throws IOException {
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
    public int read(byte[] into, int start, int length) throws IOException {
      Objects.checkFromIndexSize(start, length, into.length);
      try {
        return in.read(into, start, length);
      } catch (IOException | RuntimeException e) {
        throw damaged(e);
      }
    }

    @Override
    public void close() throws IOException {
      in.close();
    }

    private IOException damaged(Exception cause) {
      String detail =
          cause instanceof EOFException || cause.getMessage() == null
              ? "it ends too early"
              : cause.getMessage();
      String why =
          cause instanceof ZstdFrames.WindowTooLarge
              ? detail
              : "its " + packing + " data is damaged or cut off (" + detail + ")";
      IOException failure = failure(fileName, why);
      failure.initCause(cause);
      return failure;
    }
  }
}
