package io.github.flinkgrok.sql;

import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.fs.local.LocalDataInputStream;
import org.apache.flink.core.fs.local.LocalFileStatus;
import org.apache.flink.util.function.ThrowingRunnable;

/**
 * Local files with the quirks of object stores and HDFS: a look-up gives times in seconds where a
 * listing has milliseconds, a file keeps its first time while it grows, a listing may show less
 * than has been written, and listings and reads fail.
 */
public final class RemoteFileSystem extends LocalFilesUnderScheme {
  static final String SCHEME = "remote";
  static final String SLOW_TO_CLOSE = "slow-to-close";

  // The cluster runs in this JVM.
  static final AtomicInteger FAILING_LISTINGS = new AtomicInteger();
  static volatile boolean opensFail;
  static volatile long greatestListedSize = Long.MAX_VALUE;
  private static final Map<String, Long> FIRST_TIMES = new ConcurrentHashMap<>();

  RemoteFileSystem() {
    super(SCHEME);
  }

  @Override
  public boolean isDistributedFS() {
    return true;
  }

  @Override
  public FileStatus getFileStatus(Path path) {
    return status(path, 1000);
  }

  @Override
  public FileStatus[] listStatus(Path folder) throws IOException {
    if (FAILING_LISTINGS.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
      throw new IOException("503 Slow Down");
    }
    return Stream.of(pathToFile(folder).list())
        .map(name -> status(new Path(folder, name), 1))
        .toArray(FileStatus[]::new);
  }

  @Override
  public FSDataInputStream open(Path path) throws IOException {
    if (opensFail) {
      throw new IOException("No live nodes hold " + path);
    }
    if (!path.getName().equals(SLOW_TO_CLOSE)) {
      return super.open(path);
    }
    return new LocalDataInputStream(pathToFile(path)) {
      @Override
      public void close() throws IOException {
        ThrowingRunnable.unchecked(() -> Thread.sleep(1000)).run();
        super.close();
      }
    };
  }

  private FileStatus status(Path path, long precision) {
    File file = pathToFile(path);
    long size = Math.min(file.length(), greatestListedSize);
    long modified = FIRST_TIMES.computeIfAbsent(file.getPath(), name -> file.lastModified());
    return new LocalFileStatus(file, this) {
      @Override
      public long getLen() {
        return size;
      }

      @Override
      public long getModificationTime() {
        return modified / precision * precision;
      }
    };
  }

  public static final class Factory extends Service {
    public Factory() {
      super(RemoteFileSystem::new);
    }
  }
}
