package io.github.flinkgrok.sql;

import java.net.URI;
import java.util.function.Supplier;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.FileSystemFactory;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.fs.local.LocalFileStatus;
import org.apache.flink.core.fs.local.LocalFileSystem;

/** Local files under a scheme of their own, so that Flink reaches them through a subclass. */
abstract class LocalFilesUnderScheme extends LocalFileSystem {
  private final String scheme;

  LocalFilesUnderScheme(String scheme) {
    this.scheme = scheme;
  }

  @Override
  public URI getUri() {
    return URI.create(scheme + ":///");
  }

  @Override
  public FileStatus getFileStatus(Path path) {
    return new LocalFileStatus(pathToFile(path), this);
  }

  /** Flink finds a subclass as a service, so that has to be public. */
  abstract static class Service implements FileSystemFactory {
    private final Supplier<LocalFilesUnderScheme> files;

    Service(Supplier<LocalFilesUnderScheme> files) {
      this.files = files;
    }

    @Override
    public String getScheme() {
      return files.get().scheme;
    }

    @Override
    public FileSystem create(URI uri) {
      return files.get();
    }
  }
}
