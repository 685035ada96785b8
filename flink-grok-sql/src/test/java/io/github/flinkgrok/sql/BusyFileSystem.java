package io.github.flinkgrok.sql;

import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.function.ThrowingRunnable;

/** Local files that another program changes at the worst time: just before one is opened. */
public final class BusyFileSystem extends LocalFilesUnderScheme {
  static final String SCHEME = "busy";

  /** Each opening of a file is preceded by the next of these. The cluster runs in this JVM. */
  static final Queue<ThrowingRunnable<IOException>> CHANGES = new ConcurrentLinkedQueue<>();

  BusyFileSystem() {
    super(SCHEME);
  }

  @Override
  public FSDataInputStream open(Path path) throws IOException {
    ThrowingRunnable<IOException> change = CHANGES.poll();
    if (change != null) {
      change.run();
    }
    return super.open(path);
  }

  public static final class Factory extends Service {
    public Factory() {
      super(BusyFileSystem::new);
    }
  }
}
