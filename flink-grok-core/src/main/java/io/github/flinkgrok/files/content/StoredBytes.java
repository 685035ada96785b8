package io.github.flinkgrok.files.content;

import io.github.flinkgrok.files.listing.ListedFile;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.Path;

/** An open file's bytes as they are stored, read at any offset. */
interface StoredBytes extends Closeable {
  /** Reads at least one byte, or returns -1 at the end. */
  int read(long offset, byte[] into, int start, int length) throws IOException;

  /** Whether reads cost the same in any order. A seek makes an object store send a new request. */
  boolean isLocal();

  static StoredBytes open(ListedFile file) throws IOException {
    Path path = file.path();
    try {
      // Flink's local file system cannot open a name that the locale does not know.
      return "file".equals(path.toUri().getScheme())
          ? new Local(FileChannel.open(java.nio.file.Path.of(path.toUri())))
          : new Streamed(path.getFileSystem().open(path), !path.getFileSystem().isDistributedFS());
    } catch (NoSuchFileException | FileNotFoundException e) {
      throw (IOException) new MissingFileException(file).initCause(e);
    } catch (AccessDeniedException e) {
      throw new AccessDeniedException(file.name(), null, "permission denied");
    }
  }

  /** A file of the scheme {@code file}. */
  record Local(FileChannel channel) implements StoredBytes {
    /** The JDK copies through a direct buffer as large as the read, and keeps that buffer. */
    private static final int LONGEST_READ = 256 * 1024;

    @Override
    public int read(long offset, byte[] into, int start, int length) throws IOException {
      return channel.read(ByteBuffer.wrap(into, start, Math.min(length, LONGEST_READ)), offset);
    }

    @Override
    public boolean isLocal() {
      return true;
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }

  /** A file on any other of Flink's file systems. */
  record Streamed(FSDataInputStream stream, @Override boolean isLocal) implements StoredBytes {
    @Override
    public int read(long offset, byte[] into, int start, int length) throws IOException {
      try {
        if (stream.getPos() != offset) {
          stream.seek(offset);
        }
        return stream.read(into, start, length);
      } catch (EOFException e) {
        return -1;
      }
    }

    @Override
    public void close() throws IOException {
      stream.close();
    }
  }
}
