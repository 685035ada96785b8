package io.github.flinkgrok.breaker.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.breaker.settings.Rule;
import io.github.flinkgrok.decode.Origin;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.event.WantedFields;
import io.github.flinkgrok.regex.text.Scan;
import java.nio.charset.Charset;
import java.util.function.Function;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** The end of every chain: checks the encoding, and gives events and rejects their place. */
@Internal
public final class Emitter {
  /** The widest ASCII character, in UTF-32. */
  private static final int WIDE_CHARACTER_BYTES = 4;

  private final BreakerInput input;
  private final Origin origin;
  private final Rule rule;
  private final byte[][] addedValues;
  private final @Nullable Function<Event, @Nullable Reject> parser;
  private final Event event = new Event();

  public Emitter(BreakerInput input, Origin origin, Rule rule) {
    this.input = input;
    this.origin = origin;
    this.rule = rule;
    this.addedValues =
        rule.addedFields().stream().map(f -> f.value().getBytes(UTF_8)).toArray(byte[][]::new);
    this.parser = rule.parser() == null ? null : rule.parser().newInstance();
    event.setTiming(rule.timing());
  }

  public boolean cutsAsVersion1() {
    return input.cutsAsVersion1;
  }

  public int maxEventBytes() {
    return rule.maxEventBytes();
  }

  public WantedFields wantedFields() {
    return input.wanted;
  }

  /** Sends text as an event without fields of its own. */
  public void emit(TextSpan text) {
    Event opened = open(text);
    if (opened != null) {
      send(opened);
    }
  }

  /** The text as a valid event, for the caller to add fields to; null if it was rejected. */
  public @Nullable Event open(TextSpan text) {
    String wrongCharset = wrongCharset(text);
    if (wrongCharset != null) {
      reject(text, Reason.BAD_ENCODING, wrongCharset);
      return null;
    }
    int invalid = text.ascii ? text.end : Scan.invalid(text.bytes, text.start, text.end);
    long line = origin.line(text.position, text.linesBefore);
    long offset = origin.offset(text.position);
    int start = text.afterByteOrderMark();
    if (invalid == text.end) {
      event.set(text.bytes, start, text.end, line, offset);
    } else if (input.decoding.replaceInvalid()) {
      byte[] replaced = new String(text.bytes, start, text.end - start, UTF_8).getBytes(UTF_8);
      event.set(replaced, 0, replaced.length, line, offset);
    } else {
      reject(text, Reason.BAD_ENCODING, describeInvalid(text.bytes[invalid]));
      return null;
    }
    event.setOrigin(input.source, rule.label());
    return event;
  }

  public void send(Event opened) {
    Reject reject = parser == null ? null : parser.apply(opened);
    if (reject != null) {
      send(reject);
      return;
    }
    for (int i = 0; i < addedValues.length; i++) {
      String name = rule.addedFields().get(i).name();
      opened.fields().add(name, addedValues[i], 0, addedValues[i].length);
    }
    if (input.envelope != null) {
      input.envelope.accept(opened);
    }
    input.sink().event(opened);
  }

  public void tooLong(TextSpan piece) {
    reject(
        piece,
        Reason.TOO_LONG,
        "a piece of an event of more than %s bytes; raise 'grok.max-event-bytes' or check the breaker"
            .formatted(rule.maxEventBytes()));
  }

  /**
   * Rejects text on which a search reached its limit.
   *
   * @param option the key of the regex that was searched for
   */
  public void matchLimit(TextSpan text, String option) {
    reject(
        text,
        Reason.MATCH_LIMIT,
        "searching this text was too costly; simplify 'grok.%s'".formatted(option));
  }

  public void malformed(TextSpan text, String detail) {
    reject(text, Reason.MALFORMED, detail);
  }

  /** Rejects an opened line of an envelope, whose own fields are then the envelope's. */
  public void malformedEnvelope(Event opened, String detail) {
    Reject reject = opened.reject(Reason.MALFORMED, detail);
    opened.envelopeFields().addAll(opened.fields());
    opened.envelopeContainers().addAll(opened.containers());
    opened.fields().clear();
    opened.containers().clear();
    opened.setText(opened.bytes(), 0, 0);
    input.sink().rejectInEnvelope(reject, opened);
  }

  private void reject(TextSpan text, Reason reason, String detail) {
    Place place =
        new Place(
            input.source,
            origin.line(text.position, text.linesBefore),
            origin.offset(text.position));
    String wrongCharset = wrongCharset(text);
    send(
        wrongCharset == null
            ? new Reject(text.text(), reason, detail, place)
            : new Reject(text.text(), Reason.BAD_ENCODING, wrongCharset, place));
  }

  private void send(Reject reject) {
    if (input.envelope == null) {
      input.sink().reject(reject);
      return;
    }
    event.set(event.bytes(), 0, 0, reject.place().line(), reject.place().offset());
    input.envelope.accept(event);
    input.sink().rejectInEnvelope(reject, event);
  }

  /** Why the text cannot be in the declared charset, even if its bytes are valid there; or null. */
  private @Nullable String wrongCharset(TextSpan text) {
    Charset other = input.otherCharset.get();
    if (other != null) {
      return "the input has the byte-order mark of %s, not %s; set 'grok.charset' to '%s'"
          .formatted(other, input.decoding.charset(), other);
    }
    return startsWithNul(text)
        ? "there is a NUL among the first bytes, which %s text does not have; if the input is in UTF-16LE or the like, set 'grok.charset'"
            .formatted(input.decoding.charset())
        : null;
  }

  /** NUL is valid in any charset. A run of them is a hole that truncating a file has left. */
  private static boolean startsWithNul(TextSpan text) {
    int end = Math.min(text.end, text.start + WIDE_CHARACTER_BYTES);
    int nuls = 0;
    for (int i = text.start; i < end; i++) {
      nuls += text.bytes[i] == 0 ? 1 : 0;
    }
    return nuls > 0 && nuls < WIDE_CHARACTER_BYTES;
  }

  private String describeInvalid(byte value) {
    String charset = input.decoding.charset();
    return "%s is not valid in %s; set 'grok.charset', or 'grok.invalid-bytes' to 'replace'"
        .formatted(charset.equals("UTF-8") ? "byte 0x%02X".formatted(value) : "a byte", charset);
  }
}
