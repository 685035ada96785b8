package io.github.flinkgrok.decode;

import java.nio.charset.Charset;
import java.util.Arrays;

/** U+FEFF at the start of an input. A mark comes before the shorter ones that it begins with. */
@SuppressWarnings("ImmutableEnumChecker") // The bytes are never written.
enum ByteOrderMark {
  UTF_8("UTF-8"),
  UTF_32LE("UTF-32LE"),
  UTF_32BE("UTF-32BE"),
  UTF_16LE("UTF-16LE"),
  UTF_16BE("UTF-16BE");

  final Charset charset;
  private final byte[] mark;

  ByteOrderMark(String name) {
    charset = Charset.forName(name);
    mark = "\uFEFF".getBytes(charset);
  }

  /** Whether the bytes agree with this mark as far as both go. */
  boolean agrees(byte[] bytes, int length) {
    int common = Math.min(length, mark.length);
    return Arrays.equals(bytes, 0, common, mark, 0, common);
  }

  int length() {
    return mark.length;
  }

  /** Whether the mark is that charset's own, as both marks of UTF-16 are for {@code UTF-16}. */
  boolean belongsTo(Charset declared) {
    return charset.name().startsWith(declared.name());
  }
}
