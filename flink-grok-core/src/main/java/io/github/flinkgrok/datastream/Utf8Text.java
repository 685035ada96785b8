package io.github.flinkgrok.datastream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.event.SpecException;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** A record's text, as the bytes that a breaker takes. */
@Internal
public record Utf8Text<T>(TextSelector<T> selector) implements BytesSelector<T> {
  public static <T> Utf8Text<T> of(TextSelector<T> selector, BreakerSpec breaker) {
    check(breaker);
    return new Utf8Text<>(selector);
  }

  public static void check(BreakerSpec breaker) {
    if (!breaker.decoding().charset().equals(UTF_8.name())) {
      throw new SpecException(
          "Option 'grok.charset' is for bytes, and this input is text that is already decoded."
              + " Remove the option, or pass the bytes.");
    }
  }

  @Override
  public byte @Nullable [] bytes(T record) {
    String text = record == null ? null : selector.text(record);
    return text == null ? null : text.getBytes(UTF_8);
  }
}
