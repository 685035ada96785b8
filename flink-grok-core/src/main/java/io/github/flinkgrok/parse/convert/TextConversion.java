package io.github.flinkgrok.parse.convert;

import io.github.flinkgrok.regex.text.Utf8;
import org.jspecify.annotations.Nullable;

/** Text as it stands, into a string or binary type. It is never cut and never padded. */
final class TextConversion implements Conversion {
  private final int maxLength;
  private final boolean binary;

  TextConversion(int maxLength, boolean binary) {
    this.maxLength = maxLength;
    this.binary = binary;
  }

  @Override
  public @Nullable String write(byte[] bytes, int start, int end, ColumnSink sink) {
    if (end - start > maxLength && (binary || characters(bytes, start, end) > maxLength)) {
      return "it is longer than " + maxLength + (binary ? " bytes" : " characters");
    }
    if (binary) {
      sink.writeBytes(bytes, start, end);
    } else {
      sink.writeString(bytes, start, end);
    }
    return null;
  }

  private static int characters(byte[] bytes, int start, int end) {
    int count = 0;
    for (int at = start; at < end; at++) {
      if (!Utf8.isContinuation(bytes[at])) {
        count++;
      }
    }
    return count;
  }
}
