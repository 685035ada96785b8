package io.github.flinkgrok.decode;

import java.io.IOException;
import java.io.InputStream;
import org.apache.flink.annotation.Internal;

/** A stream whose every read and skip goes through its read of many bytes. */
@Internal
public abstract class BulkInputStream extends InputStream {
  @Override
  public abstract int read(byte[] into, int start, int length) throws IOException;

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
  }
}
