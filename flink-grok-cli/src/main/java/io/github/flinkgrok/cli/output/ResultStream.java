package io.github.flinkgrok.cli.output;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/**
 * Standard output. Its failures are unchecked, so that neither a {@code PrintWriter} swallows them
 * nor a command takes them for a fault of its input.
 */
public final class ResultStream extends OutputStream {
  private final OutputStream out;

  public ResultStream(OutputStream out) {
    this.out = out;
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int start, int length) {
    try {
      out.write(bytes, start, length);
      out.flush();
    } catch (IOException e) {
      throw new WriteFailure(e);
    }
  }

  /** The results could not be written. */
  public static final class WriteFailure extends UncheckedIOException {
    private static final long serialVersionUID = 1L;

    private final boolean readerHasLeft;

    private WriteFailure(IOException cause) {
      super("Cannot write the results: " + cause.getMessage(), cause);
      // Java has no error codes; the launcher keeps the system's messages in English.
      readerHasLeft = "Broken pipe".equals(cause.getMessage());
    }

    /** Whether a pipe was closed, as by {@code head}, and not, say, a disk filled. */
    public boolean readerHasLeft() {
      return readerHasLeft;
    }
  }
}
