package io.github.flinkgrok.parse.parsers;

import io.github.flinkgrok.regex.text.Scan;
import java.util.List;

/** Reads {@code CEF:0|vendor|product|version|id|name|severity|key=value key=value}. */
final class CefParser extends EscapedTextParser {
  static final List<String> HEADER =
      List.of(
          "cef_version",
          "device_vendor",
          "device_product",
          "device_version",
          "signature_id",
          "name",
          "severity");

  private static final String MARKER = "CEF:";

  private final Unescaper headerEscapes = new Unescaper("\\|");

  /** A pipe needs no escape in the extension, but many writers give it one. */
  private final Unescaper valueEscapes = new Unescaper("\\=nr|");

  @Override
  ParseResult read(byte[] text, int start, int end) {
    resolved.clear();
    int at = versionStart(text, start, end);
    if (at == end) {
      return miss("the text has no 'CEF:' with a version");
    }
    for (int i = 0; i < HEADER.size(); i++) {
      int pipe = Unescaper.unescapedIndex(text, at, end, '|');
      if (pipe == end) {
        return malformed("the CEF header has no '|' after its " + HEADER.get(i));
      }
      if (!addEscaped(HEADER.get(i), text, at, pipe, headerEscapes)) {
        return ParseResult.MALFORMED;
      }
      at = pipe + 1;
    }
    return extension(text, Ascii.skipSpaces(text, at, end), Ascii.trimEnd(text, at, end));
  }

  /** The index of the version in the first {@code CEF:0|} or the like, or {@code end}. */
  private static int versionStart(byte[] text, int start, int end) {
    for (int at = start; (at = Scan.until(text, at, end, 'C')) < end; at++) {
      if (Scan.startsWith(text, at, end, MARKER)) {
        // A syslog relay takes the marker for a tag, and puts a space after it.
        int version = Scan.nonBlank(text, at + MARKER.length(), end);
        int after = version;
        while (after < end && (Ascii.isDigit(text[after]) || text[after] == '.')) {
          after++;
        }
        if (after > version && Ascii.isAt(text, after, end, '|')) {
          return version;
        }
      }
    }
    return end;
  }

  /** A value runs to the last space before the next key, so it may end in spaces of its own. */
  private ParseResult extension(byte[] text, int start, int end) {
    if (start < end && !startsPair(text, start, end)) {
      return malformed("the CEF extension does not start with a key and '='");
    }
    for (int key = start; key < end; ) {
      int equals = Scan.until(text, key, end, '=');
      int space = Scan.until(text, equals, end, ' ');
      while (space < end && !startsPair(text, space + 1, end)) {
        space = Scan.until(text, space + 1, end, ' ');
      }
      if (!addEscaped(names.get(text, key, equals), text, equals + 1, space, valueEscapes)) {
        return ParseResult.MALFORMED;
      }
      key = space + 1;
    }
    return ParseResult.HIT;
  }

  private static boolean startsPair(byte[] text, int start, int end) {
    int at = start;
    while (at < end && isKeyByte(text[at])) {
      at++;
    }
    return at > start && Ascii.isAt(text, at, end, '=');
  }

  /** Standard keys are letters and digits. Vendors add {@code ad.user-name[0]} and the like. */
  private static boolean isKeyByte(byte b) {
    return Ascii.isLetterOrDigit(b) || b < 0 || "_.-[]".indexOf(b) >= 0;
  }
}
