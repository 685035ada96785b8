package io.github.flinkgrok.files.read;

import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.breaker.Envelope;
import io.github.flinkgrok.breaker.rules.RuleChoice;
import io.github.flinkgrok.breaker.settings.BreakerSettings;
import io.github.flinkgrok.breaker.settings.Rule;
import java.nio.charset.Charset;
import java.util.stream.Stream;

/**
 * Finds the half line at the end of a chunk. It is kept from the breaker until its end comes, so
 * that neither a flush nor the loss of a file's rest makes a row of it.
 */
final class UnfinishedLines {
  /** A longer one goes to the breaker, which has a limit of its own. */
  static final int LONGEST = 32 * 1024;

  private final boolean inLines;
  private final byte lineEnd;

  UnfinishedLines(BreakerSpec breaker) {
    inLines = !readsDocuments(breaker);
    Charset charset = Charset.forName(breaker.decoding().charset());
    byte[] encoded = charset.canEncode() ? "\n".getBytes(charset) : new byte[0];
    // EBCDIC has a byte of its own. The wide charsets have ASCII's, beside NULs.
    lineEnd = encoded.length == 1 ? encoded[0] : (byte) '\n';
  }

  /**
   * Whether a line end, and a pause after it, say nothing of where an event or its document ends.
   */
  static boolean readsDocuments(BreakerSpec breaker) {
    return breaker.decoding().envelope() == Envelope.NONE
        && Stream.concat(
                Stream.of(breaker.rule()), breaker.choices().stream().map(RuleChoice::rule))
            .map(Rule::cut)
            .anyMatch(
                cut -> cut.type() == BreakerType.NONE || cut instanceof BreakerSettings.JsonArray);
  }

  /** Where the half line starts: at the length if there is none, and -1 if it is too long. */
  int startIn(byte[] chunk, int length) {
    int start = length;
    while (inLines && start > 0 && chunk[start - 1] != lineEnd && chunk[start - 1] != '\r') {
      if (length - --start > LONGEST) {
        return -1;
      }
    }
    while (start > 0 && start < length && chunk[start] == 0) {
      start++;
    }
    return start;
  }
}
