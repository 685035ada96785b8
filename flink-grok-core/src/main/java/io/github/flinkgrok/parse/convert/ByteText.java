package io.github.flinkgrok.parse.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** A text that is encoded once, to be compared with events' bytes or written to many rows. */
@Internal
public final class ByteText {
  private final byte[] utf8;

  public ByteText(String text) {
    utf8 = text.getBytes(UTF_8);
  }

  public static @Nullable ByteText ofNullable(@Nullable String text) {
    return text == null ? null : new ByteText(text);
  }

  byte[] bytes() {
    return utf8;
  }

  public boolean is(byte[] bytes, int start, int end) {
    return end - start == utf8.length && Arrays.equals(utf8, 0, utf8.length, bytes, start, end);
  }

  public void writeTo(ColumnSink sink) {
    sink.writeString(utf8, 0, utf8.length);
  }
}
