package io.github.flinkgrok.breaker.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.regex.text.Scan;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Holds back the second line of a JSON document, up to the event limit, to tell whether it goes on
 * with the document or is the next one, after a first line that was cut off.
 */
final class SecondLine {
  /** Stands for the byte after the held text where there is none yet. */
  static final byte NO_BYTE = ' ';

  private final int limit;
  private final boolean rootIsArray;
  private final Pattern holdsArray;
  private final Pattern opensWithArray;
  private final Bytes text = new Bytes();
  private boolean inFirstLine;
  private boolean afterFirstLine;
  private boolean lineEnded;

  SecondLine(String arrayField, int limit) {
    this.limit = limit;
    rootIsArray = arrayField.isEmpty();
    String firstKey = Pattern.quote(StringUtils.substringBefore(arrayField, '.'));
    String member = "\"" + firstKey + "(\\.[^\"]*)?\"\\s*:\\s*[\\[{]";
    holdsArray = Pattern.compile(rootIsArray ? "^\\[\\s*[{\\]]" : member);
    opensWithArray = Pattern.compile("\\{\\s*" + member + "\\s*\\S");
  }

  void beginDocument() {
    inFirstLine = true;
  }

  /** Takes note of a line, or a piece of one, that was not held back. */
  void passed(boolean anyText, boolean endsLine) {
    afterFirstLine = (afterFirstLine && !anyText) || (inFirstLine && endsLine);
    inFirstLine &= !endsLine;
  }

  /** Whether this byte begins a second line, and could begin a document. */
  boolean beginsWith(byte next) {
    return afterFirstLine && (next == '[' || (next == '{' && !rootIsArray));
  }

  boolean isEmpty() {
    return text.isEmpty();
  }

  /** Takes bytes, and stops before {@code end} once {@link #isDocument} can tell. */
  int add(byte[] bytes, int start, int end) {
    int stop = start + Math.min(end - start, Math.max(0, limit - text.length()));
    int i = start;
    if (!lineEnded) {
      i = Scan.until(bytes, start, stop, '\n');
      text.add(bytes, start, i);
      lineEnded = i < stop;
      if (!lineEnded || !isDocument(NO_BYTE)) {
        return i;
      }
    }
    int next = skipWhite(bytes, i, stop);
    text.add(bytes, i, next);
    return next;
  }

  /** A whole value is none if the document goes on after it, as with a comma. */
  boolean isDocument(byte next) {
    JsonValueScanner scanner = new JsonValueScanner();
    int end = scanner.scan(text.array(), 0, text.length());
    String value = new String(text.array(), 0, end, UTF_8);
    if (!scanner.isComplete()) {
      return opensWithArray.matcher(value).lookingAt();
    }
    int after = skipWhite(text.array(), end, text.length());
    byte follower = after < text.length() ? text.array()[after] : next;
    return ",]}\"".indexOf(follower) < 0 && holdsArray.matcher(value).find();
  }

  /** Gives up the held text. */
  byte[] release() {
    byte[] held = Arrays.copyOf(text.array(), text.length());
    text.clear();
    afterFirstLine = lineEnded = false;
    return held;
  }

  void state(StageState state) {
    state.bytes(text);
    inFirstLine = state.flag(inFirstLine);
    afterFirstLine = state.flag(afterFirstLine);
    lineEnded = state.flag(lineEnded);
  }

  private static int skipWhite(byte[] bytes, int start, int end) {
    int i = start;
    while (i < end && TextSpan.isWhite(bytes[i])) {
      i++;
    }
    return i;
  }
}
