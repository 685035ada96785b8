package io.github.flinkgrok.sql;

import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.FileStatus;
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

  public static final class Factory extends Service {
    public Factory() {
      super(RecordingFileSystem::new);
    }
  }
}
