package io.github.flinkgrok.parse.parsers;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.parse.BareWords;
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
