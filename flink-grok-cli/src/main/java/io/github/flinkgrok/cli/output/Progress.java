package io.github.flinkgrok.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.atomic.AtomicLong;

/** A bar on a terminal's last line, which appears once a command has been silent for a second. */
public final class Progress implements AutoCloseable {
  private static final long TICK_MILLIS = 200;
  private static final int SILENT_TICKS = 5;
  private static final int WIDTH = 30;
  private static final String ERASE_LINE = "\r\u001B[K";

  private final PrintStream terminal;
  private final Timer timer = new Timer("progress", true);
  private final AtomicLong bytesRead = new AtomicLong();
  private volatile long bytesToRead;
  private int ticks;
  private int lastOutputTick;
  private boolean shown;
  private boolean closed;

  public Progress(OutputStream terminal) {
    this.terminal = new PrintStream(terminal, true, UTF_8);
  }

  public void start() {
    TimerTask draw =
        new TimerTask() {
          @Override
          public void run() {
            tick();
          }
        };
    timer.schedule(draw, TICK_MILLIS, TICK_MILLIS);
  }

  /** Lets the bar show how much of this input, of so many bytes, has been read. */
  public InputStream measure(InputStream input, long bytes) {
    bytesRead.set(0);
    bytesToRead = bytes;
    return new FilterInputStream(input) {
      @Override
      public int read(byte[] buffer, int start, int length) throws IOException {
        int count = in.read(buffer, start, length);
        bytesRead.addAndGet(Math.max(count, 0));
        return count;
      }
    };
  }

  /** For a stream that shares the terminal: the bar makes way for what is written to it. */
  public OutputStream makingWayFor(OutputStream stream) {
    return new FilterOutputStream(stream) {
      @Override
      public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int start, int length) throws IOException {
        erase();
        out.write(bytes, start, length);
      }
    };
  }

  private synchronized void tick() {
    if (++ticks - lastOutputTick >= SILENT_TICKS && !closed) {
      terminal.print(ERASE_LINE + bar() + " " + ticks * TICK_MILLIS / 1000 + " s");
      shown = true;
    }
  }

  private String bar() {
    long total = bytesToRead;
    if (total <= 0) {
      int place = ticks % WIDTH;
      return "[" + " ".repeat(place) + "=" + " ".repeat(WIDTH - 1 - place) + "]";
    }
    double share = Math.min(1, (double) bytesRead.get() / total);
    int filled = (int) (share * WIDTH);
    return "[" + "=".repeat(filled) + " ".repeat(WIDTH - filled) + "] " + (int) (share * 100) + "%";
  }

  private synchronized void erase() {
    lastOutputTick = ticks;
    if (shown) {
      terminal.print(ERASE_LINE);
      shown = false;
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    timer.cancel();
    erase();
  }
}
