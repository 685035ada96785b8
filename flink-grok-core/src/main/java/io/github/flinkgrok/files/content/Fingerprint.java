package io.github.flinkgrok.files.content;

import java.io.Serializable;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.apache.flink.annotation.Internal;

/** A checksum of some bytes of a file, with their number. Saved state relies on its definition. */
@Internal
public record Fingerprint(long checksum, int length) implements Serializable {
  public static final Fingerprint NONE = of(new byte[0], 0);

  static Fingerprint of(byte[] bytes, int length) {
    return new OfPrefixes(bytes).upTo(length);
  }

  /** Gives the fingerprints of ever longer prefixes in one pass. */
  public static final class OfPrefixes {
    private final CRC32 high = new CRC32();
    private final CRC32C low = new CRC32C();
    private final byte[] bytes;
    private int taken;

    public OfPrefixes(byte[] bytes) {
      this.bytes = bytes;
    }

    public Fingerprint upTo(int length) {
      high.update(bytes, taken, length - taken);
      low.update(bytes, taken, length - taken);
      taken = length;
      return new Fingerprint((high.getValue() << Integer.SIZE) | low.getValue(), length);
    }
  }
}
