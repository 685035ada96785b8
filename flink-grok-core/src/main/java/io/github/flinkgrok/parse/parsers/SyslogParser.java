package io.github.flinkgrok.parse.parsers;

import static io.github.flinkgrok.parse.parsers.Ascii.isAt;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.regex.text.Scan;
import java.util.List;
import java.util.stream.IntStream;

/** Reads a syslog message in the form of RFC 5424 or RFC 3164, with or without its priority. */
final class SyslogParser extends EscapedTextParser {
  private static final int HIGHEST_PRIORITY = 191;
  private static final int MALFORMED = -1;

  /** RFC 5424 allows 32, which devices exceed. Every parameter's name repeats the id. */
  private static final int LONGEST_SD_ID = 255;

  private static final List<String> HEADER = List.of("hostname", "appname", "procid", "msgid");
  private static final boolean[] IN_HOSTNAME = Ascii.table("[-\\w.:%/@\\x80-\\xFF]");
  private static final boolean[] IN_APPNAME = Ascii.table("[^ \\[=|\"{]");
  private static final byte[] SD_PREFIX = "sd.".getBytes(UTF_8);
  private static final byte[][] NUMBERS =
      IntStream.rangeClosed(0, HIGHEST_PRIORITY / 8)
          .mapToObj(number -> Integer.toString(number).getBytes(UTF_8))
          .toArray(byte[][]::new);

  private final Unescaper unescaper = new Unescaper("\\\"]");
  private final Bytes sdName = new Bytes();

  @Override
  ParseResult read(byte[] text, int start, int end) {
    resolved.clear();
    int at = isAt(text, start, end, '<') ? priority(text, start, end) : start;
    if (at == MALFORMED) {
      return malformed("the syslog priority is not a number from 0 to " + HIGHEST_PRIORITY);
    }
    boolean versioned = Scan.startsWith(text, at, end, "1 ");
    int time = versioned ? at + 2 : Scan.nonBlank(text, at, at > start ? end : at);
    int timeEnd = timestampEnd(text, time, end, versioned);
    if (timeEnd == SyslogTimestamps.NONE) {
      return at > start
          ? malformed("no syslog timestamp follows the priority")
          : miss("the text starts with neither a syslog priority nor a timestamp");
    }
    addUnlessNil("timestamp", text, time, timeEnd);
    return versioned ? rfc5424(text, timeEnd, end) : rfc3164(text, timeEnd, end);
  }

  /** Returns the index after the priority, which is {@code start} if there is none. */
  private int priority(byte[] text, int start, int end) {
    int close = Ascii.skipDigits(text, start + 1, end);
    if (close == start + 1 || !isAt(text, close, end, '>')) {
      return start;
    }
    int priority = 0;
    for (int i = start + 1; i < close; i++) {
      priority = priority * 10 + (text[i] - '0');
      if (priority > HIGHEST_PRIORITY) {
        return MALFORMED;
      }
    }
    byte[] facility = NUMBERS[priority / 8];
    fields.add("facility", facility, 0, facility.length);
    fields.add("severity", NUMBERS[priority % 8], 0, 1);
    return close + 1;
  }

  private static int timestampEnd(byte[] text, int start, int end, boolean versioned) {
    int at = SyslogTimestamps.isoEnd(text, start, end);
    if (at == SyslogTimestamps.NONE && !versioned) {
      at = SyslogTimestamps.bsdEnd(text, start, end);
    } else if (versioned && isAt(text, start, end, '-')) {
      at = start + 1;
    }
    boolean delimited =
        at != SyslogTimestamps.NONE
            && (isAt(text, at, end, ' ') || (!versioned && Scan.startsWith(text, at, end, ": ")));
    return delimited ? at : SyslogTimestamps.NONE;
  }

  /** Reads {@code host app procid msgid [id name="value"] message}, from the space before it. */
  private ParseResult rfc5424(byte[] text, int start, int end) {
    int at = start;
    for (int i = 0; i < HEADER.size(); i++) {
      int space = Scan.until(text, at + 1, end, ' ');
      if (space == at + 1 || space == end) {
        return malformed("the RFC 5424 header is incomplete at its " + HEADER.get(i));
      }
      addUnlessNil(HEADER.get(i), text, at + 1, space);
      at = space;
    }
    int data = at + 1;
    at = data;
    while (isAt(text, at, end, '[')) {
      at = element(text, at + 1, end);
      if (at == MALFORMED) {
        return ParseResult.MALFORMED;
      }
    }
    if (at == data && isAt(text, at, end, '-')) {
      at++;
    }
    if (at == data || (at < end && text[at] != ' ')) {
      return malformed("the structured data is neither '-' nor elements in [ ] before a space");
    }
    if (at < end) {
      addMessage(text, at + 1, end);
    }
    return ParseResult.HIT;
  }

  /** Reads one element of structured data, from after its bracket. Returns the index after it. */
  private int element(byte[] text, int id, int end) {
    int idEnd = sdNameEnd(text, id, end);
    if (idEnd == id || idEnd - id > LONGEST_SD_ID) {
      malformed("a structured data id is empty or longer than " + LONGEST_SD_ID + " bytes");
      return MALFORMED;
    }
    int at = idEnd;
    while (isAt(text, at, end, ' ')) {
      int equals = sdNameEnd(text, at + 1, end);
      if (equals == at + 1 || !Scan.startsWith(text, equals, end, "=\"")) {
        break;
      }
      sdName.clear();
      sdName.add(SD_PREFIX, 0, SD_PREFIX.length);
      sdName.add(text, id, idEnd);
      sdName.add('.');
      sdName.add(text, at + 1, equals);
      String name = names.get(sdName.array(), 0, sdName.length());
      int close = Unescaper.unescapedIndex(text, equals + 2, end, '"');
      if (close == end) {
        badValue(name, "no closing quote");
        return MALFORMED;
      }
      if (!addEscaped(name, text, equals + 2, close, unescaper)) {
        return MALFORMED;
      }
      at = close + 1;
    }
    if (!isAt(text, at, end, ']')) {
      malformed("a structured data element does not have the form [id name=\"value\"]");
      return MALFORMED;
    }
    return at + 1;
  }

  private static int sdNameEnd(byte[] text, int start, int end) {
    int at = start;
    while (at < end && text[at] != ' ' && text[at] != '=' && text[at] != ']' && text[at] != '"') {
      at++;
    }
    return at;
  }

  /** Reads {@code host app[procid]: message}, in which the host and the tag are optional. */
  private ParseResult rfc3164(byte[] text, int start, int end) {
    int at = Scan.nonBlank(text, text[start] == ':' ? start + 1 : start, end);
    int space = Scan.until(text, at, end, ' ');
    if (isHostname(text, at, space)) {
      addUnlessNil("hostname", text, at, space);
      at = Math.min(space + 1, end);
    }
    addMessage(text, tag(text, at, end), end);
    return ParseResult.HIT;
  }

  /** A local socket's messages have no host, so the word may be a tag or the message's first. */
  private static boolean isHostname(byte[] text, int start, int end) {
    if (Ascii.skip(IN_HOSTNAME, text, start, end) < end) {
      return false;
    }
    // A tag ends in one colon. An IPv6 address may end in two.
    return end > start && (text[end - 1] != ':' || (end - start > 1 && text[end - 2] == ':'));
  }

  /**
   * Reads {@code app:}, {@code app[procid]:} or {@code app[procid]}, and returns where the message
   * starts. Any other word is the message's first, as in {@code CEF:0|...}.
   */
  private int tag(byte[] text, int start, int end) {
    int space = Scan.until(text, start, end, ' ');
    int name = Ascii.skip(IN_APPNAME, text, start, space);
    if (name == space && space > start && text[space - 1] == ':') {
      addUnlessNil("appname", text, start, space - 1);
      return Math.min(space + 1, end);
    }
    if (name == start || !isAt(text, name, space, '[')) {
      return start;
    }
    int close = Scan.until(text, name, space, ']');
    if (close + 1 != space && !isAt(text, close + 1, space, ':')) {
      return start;
    }
    addUnlessNil("appname", text, start, name);
    addUnlessNil("procid", text, name + 1, close);
    return close + 2 < space ? close + 2 : Math.min(space + 1, end);
  }

  private void addMessage(byte[] text, int start, int end) {
    boolean byteOrderMark =
        end - start >= 3
            && text[start] == (byte) 0xEF
            && text[start + 1] == (byte) 0xBB
            && text[start + 2] == (byte) 0xBF;
    fields.add("message", text, byteOrderMark ? start + 3 : start, end);
  }

  private void addUnlessNil(String name, byte[] text, int start, int end) {
    if (end > start && (end - start > 1 || text[start] != '-')) {
      fields.add(name, text, start, end);
    }
  }
}
