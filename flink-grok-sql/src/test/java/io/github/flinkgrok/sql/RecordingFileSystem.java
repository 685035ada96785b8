package io.github.flinkgrok.sql;

import java.io.IOException;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.FileSystemFactory;
import org.apache.flink.core.fs.Path;

/** Local files, with a record of those that were opened and of the folders that were listed. */
public final class RecordingFileSystem extends LocalFilesUnderScheme {
  static final String SCHEME = "recording";

  // The cluster runs in this JVM.
  static final Set<String> OPENED = ConcurrentHashMap.newKeySet();
  static final Set<String> LISTED = ConcurrentHashMap.newKeySet();

  RecordingFileSystem() {
    super(SCHEME);
  }

  @Override
  public FileStatus[] listStatus(Path folder) throws IOException {
    LISTED.add(folder.getPath());
    return super.listStatus(folder);
  }

  @Override
  public FSDataInputStream open(Path path) throws IOException {
    OPENED.add(path.getPath());
    return super.open(path);
  }

  /** Found by Flink as a service. */
  public static final class Factory implements FileSystemFactory {
    @Override
    public String getScheme() {
      return SCHEME;
    }

    @Override
    public FileSystem create(URI uri) {
      return new RecordingFileSystem();
    }
  }
}
