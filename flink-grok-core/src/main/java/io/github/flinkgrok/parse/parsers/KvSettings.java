package io.github.flinkgrok.parse.parsers;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.SpecException;
import java.util.List;
import org.apache.flink.annotation.Internal;

/**
 * The {@code kv} and {@code logfmt} parsers.
 *
 * @param pairSeparators the texts that may stand between pairs; none for any white space
 * @param valueSeparators the texts that may stand between a name and its value
 * @param trim the characters to drop from both ends of a value
 * @param brackets whether {@code ()}, {@code []} and {@code <>} enclose a value, as quotes do
 */
@Internal
public record KvSettings(
    List<String> pairSeparators,
    List<String> valueSeparators,
    String trim,
    BareWords bareWords,
    boolean brackets)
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
    pairSeparators = List.copyOf(pairSeparators);
    valueSeparators = List.copyOf(valueSeparators);
    if (valueSeparators.isEmpty() || valueSeparators.contains("") || pairSeparators.contains("")) {
      throw new SpecException("A separator must not be empty.");
    }
    for (String separator : valueSeparators) {
      if (pairSeparators.contains(separator)) {
        throw new SpecException(
            "The pair separator and the value separator are both " + quote(separator) + ".");
      }
    }
  }

  /** With one separator of each kind. An empty pair separator is any white space. */
  public KvSettings(String pairSeparator, String valueSeparator, String trim, BareWords bareWords) {
    this(
        pairSeparator.isEmpty() ? List.of() : List.of(pairSeparator),
        List.of(valueSeparator),
        trim,
        bareWords,
        /* brackets= */ false);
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
