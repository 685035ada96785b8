package io.github.flinkgrok.breaker.settings;

import io.github.flinkgrok.breaker.Envelope;
import java.io.Serializable;
import java.util.List;
import org.apache.flink.annotation.Internal;

/**
 * What is done to the bytes before they are cut.
 *
 * @param charset the charset's canonical name
 * @param replaceInvalid whether invalid bytes become U+FFFD instead of a reject
 * @param envelopeText the key of the json envelope that holds the line; else empty
 * @param envelopeKeys the keys of the json envelope that tell its sources apart
 */
@Internal
public record Decoding(
    String charset,
    boolean replaceInvalid,
    Envelope envelope,
    String envelopeText,
    List<String> envelopeKeys,
    boolean stripAnsi)
    implements Serializable {
  public Decoding {
    envelopeKeys = List.copyOf(envelopeKeys);
  }
}
