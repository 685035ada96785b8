package io.github.flinkgrok.decode;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/**
 * The compressed frames of a zstd file (RFC 8878), found by their block headers. The decompressor
 * needs this help: it fails on skippable frames, which pzstd and seekable files have, overlooks a
 * file that ends in the first bytes of a frame, and takes any amount of memory for a frame that is
 * its own window.
 */
final class ZstdFrames extends BulkInputStream {
  private static final long FRAME_MAGIC = 0xFD2FB528L;
  private static final long SKIPPABLE_MAGIC = 0x184D2A50L;
  private static final int RUN_LENGTH_BLOCK = 1;
  private static final int LONGEST_HEADER = 18;

  /** The decompressor's largest sliding window. */
  private static final long MOST_WINDOW = 8 << 20;

  /** The largest frame that may be held in memory whole, which is the limit of zstd's own tool. */
  private static final long MOST_SINGLE_SEGMENT = 128 << 20;

  /** A valid frame that needs too much memory. */
  static final class WindowTooLarge extends IOException {
    private static final long serialVersionUID = 1L;

    WindowTooLarge(long limit) {
      super(
          ("its zstd window is over %d MiB, which is not supported. Compress it again without"
                  + " --long or --ultra")
              .formatted(limit >> 20));
    }
  }

  private final InputStream in;

  /** Bytes to pass on before the next header is due. */
  private int remaining;

  private boolean inFrame;
  private int checksumBytes;

  /** {@code in} must support marks. */
  ZstdFrames(InputStream in) {
    this.in = in;
  }

  @Override
  public int read(byte[] into, int start, int length) throws IOException {
    while (remaining == 0) {
      in.mark(LONGEST_HEADER);
      if (inFrame) {
        blockHeader();
      } else if (in.read() < 0) {
        return -1;
      } else {
        in.reset();
        frameHeader();
      }
    }
    int count = in.read(into, start, Math.min(length, remaining));
    if (count < 0) {
      throw new EOFException();
    }
    remaining -= count;
    return count;
  }

  private void frameHeader() throws IOException {
    long magic = littleEndian(4);
    if ((magic & ~0xFL) == SKIPPABLE_MAGIC) {
      // A file's skip() may go past its end silently, so the bytes are read.
      for (long size = littleEndian(4); size > 0; size--) {
        littleEndian(1);
      }
      return;
    }
    if (magic != FRAME_MAGIC) {
      throw new IOException("other data follows a frame");
    }
    int descriptor = (int) littleEndian(1);
    boolean singleSegment = (descriptor & 0x20) != 0;
    int sizeBytes = descriptor >> 6 == 0 && !singleSegment ? 0 : 1 << (descriptor >> 6);
    int dictionaryBytes = (1 << (descriptor & 3)) >> 1;
    if (singleSegment) {
      littleEndian(dictionaryBytes);
      checkWindow(littleEndian(sizeBytes), MOST_SINGLE_SEGMENT);
    } else {
      long window = littleEndian(1);
      // An exponent from 1 KiB in five bits, and eighths on top in three.
      checkWindow((8 + (window & 7)) << (7 + (window >> 3)), MOST_WINDOW);
    }
    remaining = 5 + (singleSegment ? 0 : 1) + dictionaryBytes + sizeBytes;
    checksumBytes = descriptor & 4;
    inFrame = true;
    in.reset();
  }

  private static void checkWindow(long bytes, long limit) throws WindowTooLarge {
    if (Long.compareUnsigned(bytes, limit) > 0) {
      throw new WindowTooLarge(limit);
    }
  }

  private void blockHeader() throws IOException {
    int header = (int) littleEndian(3);
    inFrame = (header & 1) == 0;
    int contentBytes = ((header >> 1) & 3) == RUN_LENGTH_BLOCK ? 1 : header >> 3;
    remaining = 3 + contentBytes + (inFrame ? 0 : checksumBytes);
    in.reset();
  }

  private long littleEndian(int bytes) throws IOException {
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      long next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      value |= next << (8 * i);
    }
    return value;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
