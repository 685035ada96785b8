package io.github.flinkgrok.convert.source;

import static io.github.flinkgrok.event.Messages.printable;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.event.SpecException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A configuration file's text, without a byte-order mark and with LF for every line end. */
public record SourceFile(String name, String text) {
  /** How deep the brackets of any file may nest. */
  public static final int DEEPEST = 50;

  private static final int MOST_MEBIBYTES = 2;
  private static final Pattern BLANK = Pattern.compile("\\s+|(?:--|//|#).*|(?s:/\\*.*?\\*/)");

  public static SourceFile read(String name) {
    try (InputStream in = new FileInputStream(name)) {
      byte[] bytes = in.readNBytes(MOST_MEBIBYTES << 20);
      if (in.read() >= 0) {
        throw new SpecException(
            "%s is larger than %d MiB. Give the configuration here, and the logs with --path."
                .formatted(printable(name), MOST_MEBIBYTES));
      }
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return new SourceFile(name, text.replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n"));
    } catch (CharacterCodingException e) {
      throw new SpecException(printable(name) + " is not UTF-8 text. Save it as UTF-8.", e);
    } catch (IOException e) {
      throw new SpecException(printable("Cannot read " + e.getMessage() + "."), e);
    }
  }

  public Line line(int number) {
    return new Line(name, number);
  }

  /** Whether {@code start} is the first thing in the file, after comments of any kind. */
  public boolean startsWith(Pattern start) {
    int at = 0;
    for (Matcher blank = BLANK.matcher(text); blank.region(at, text.length()).lookingAt(); ) {
      at = blank.end();
    }
    return start.matcher(text).region(at, text.length()).lookingAt();
  }
}
