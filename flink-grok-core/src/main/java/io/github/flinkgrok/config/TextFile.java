package io.github.flinkgrok.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.apache.flink.core.fs.Path;

/** Reads a small file that an option names, on any Flink file system. */
final class TextFile {
  private TextFile() {}

  /**
   * The file's text, with its byte-order mark if it has one.
   *
   * @throws IOException with a message that can follow "cannot be read: "
   */
  static String read(Path file, int mostMebibytes) throws IOException {
    try (InputStream in = file.getFileSystem().open(file)) {
      byte[] bytes = in.readNBytes(mostMebibytes << 20);
      if (in.read() >= 0) {
        throw new IOException("it is larger than " + mostMebibytes + " MiB");
      }
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new IOException("it is not UTF-8 text; save it as that", e);
    }
  }
}
