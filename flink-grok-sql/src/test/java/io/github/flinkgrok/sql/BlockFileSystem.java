package io.github.flinkgrok.sql;

import java.util.stream.LongStream;
import org.apache.flink.core.fs.BlockLocation;
import org.apache.flink.core.fs.FileStatus;

/** Local files that are reported in blocks, as HDFS reports its own. */
public final class BlockFileSystem extends LocalFilesUnderScheme {
  static final String SCHEME = "blocks";
  private static final long BLOCK_BYTES = 1000;

  BlockFileSystem() {
    super(SCHEME);
  }

  @Override
  public BlockLocation[] getFileBlockLocations(FileStatus file, long start, long length) {
    return LongStream.iterate(0, offset -> offset < length, offset -> offset + BLOCK_BYTES)
        .mapToObj(offset -> new Block(offset, Math.min(BLOCK_BYTES, length - offset)))
        .toArray(BlockLocation[]::new);
  }

  private record Block(long getOffset, long getLength) implements BlockLocation {
    @Override
    public String[] getHosts() {
      return new String[0];
    }

    @Override
    public int compareTo(BlockLocation other) {
      return Long.compare(getOffset, other.getOffset());
    }
  }

  public static final class Factory extends Service {
    public Factory() {
      super(BlockFileSystem::new);
    }
  }
}
