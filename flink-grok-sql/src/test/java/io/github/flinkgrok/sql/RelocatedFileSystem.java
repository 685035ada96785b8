package io.github.flinkgrok.sql;

import java.io.File;
import java.io.FileNotFoundException;
import java.net.URI;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.FileSystemFactory;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.fs.local.LocalFileStatus;
import org.apache.flink.core.fs.local.LocalFileSystem;

/** A test's folder as the root of a scheme, so that the paths in a savepoint hold everywhere. */
public final class RelocatedFileSystem extends LocalFileSystem {
  private static final String SCHEME = "relocated";

  static volatile File root;

  @Override
  public URI getUri() {
    return URI.create(SCHEME + ":///");
  }

  @Override
  public File pathToFile(Path path) {
    return new File(root, path.getPath());
  }

  @Override
  public FileStatus getFileStatus(Path path) throws FileNotFoundException {
    if (!pathToFile(path).exists()) {
      throw new FileNotFoundException(path.toString());
    }
    return new LocalFileStatus(pathToFile(path), this) {
      @Override
      public Path getPath() {
        return path;
      }
    };
  }

  /** Found by Flink as a service. */
  public static final class Factory implements FileSystemFactory {
    @Override
    public String getScheme() {
      return SCHEME;
    }

    @Override
    public FileSystem create(URI uri) {
      return new RelocatedFileSystem();
    }
  }
}
