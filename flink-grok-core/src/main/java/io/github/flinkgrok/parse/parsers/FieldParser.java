package io.github.flinkgrok.parse.parsers;

import io.github.flinkgrok.event.Fields;
import java.util.Objects;
import org.apache.flink.annotation.Internal;

/**
 * Reads a text into fields, in linear time. For one thread.
 *
 * <p>The fields are views of the text or of the parser's own buffer, and are valid until the next
 * call of {@link #parse}. There are none unless the result was a hit.
 */
@Internal
public abstract class FieldParser {
  final Fields fields = new Fields();
  final Fields containers = new Fields();
  private String problem = "";

  FieldParser() {}

  /** Parses {@code [start, end)}, which is valid UTF-8. */
  public final ParseResult parse(byte[] text, int start, int end) {
    Objects.checkFromToIndex(start, end, text.length);
    fields.clear();
    containers.clear();
    ParseResult result = read(text, start, end);
    if (result != ParseResult.HIT) {
      fields.clear();
      containers.clear();
    }
    return result;
  }

  /** The fields in the order of the text. A name may repeat. */
  public final Fields fields() {
    return fields;
  }

  /** The JSON text of each object and array. Only JSON has any. */
  public final Fields containers() {
    return containers;
  }

  /** Why the last text was not a hit: a phrase that is safe to print. */
  public final String problem() {
    return problem;
  }

  abstract ParseResult read(byte[] text, int start, int end);

  final ParseResult miss(String cause) {
    problem = cause;
    return ParseResult.MISS;
  }

  final ParseResult malformed(String cause) {
    problem = cause;
    return ParseResult.MALFORMED;
  }
}
