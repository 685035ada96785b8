package io.github.flinkgrok.parse.parsers;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.SpecException;
import java.util.List;
import org.apache.flink.annotation.Internal;

/**
 * The {@code kv} and {@code logfmt} parsers.
 *
 * @param pairSeparator the text between pairs; empty for any white space
 * @param valueSeparator the text between a name and its value
 * @param trim the characters to drop from both ends of a value
 */
@Internal
public record KvSettings(
    String pairSeparator, String valueSeparator, String trim, BareWords bareWords)
    implements ParserSettings {
  public static final KvSettings KV = new KvSettings("", "=", "", BareWords.VALUE);
  public static final KvSettings LOGFMT = new KvSettings("", "=", "", BareWords.KEY);

  /** What a word without a value separator is. */
  public enum BareWords {
    /** Part of the unquoted value before it. */
    VALUE,
    /** A name, with the value {@code true}. */
    KEY,
    SKIP
  }

  public KvSettings {
    if (valueSeparator.isEmpty()) {
      throw new SpecException("The value separator must not be empty.");
    }
    if (valueSeparator.equals(pairSeparator)) {
      throw new SpecException(
          "The pair separator and the value separator are both " + quote(pairSeparator) + ".");
    }
  }

  @Override
  public List<String> knownFields() {
    return List.of();
  }

  @Override
  public boolean setsOtherFields() {
    return true;
  }

  @Override
  public FieldParser newParser() {
    return new KvParser(this);
  }
}
