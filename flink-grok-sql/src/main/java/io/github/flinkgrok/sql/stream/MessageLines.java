package io.github.flinkgrok.sql.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.breaker.Envelope;
import io.github.flinkgrok.breaker.json.JsonFields;
import io.github.flinkgrok.breaker.settings.BreakerSettings;
import io.github.flinkgrok.breaker.settings.Decoding;
import io.github.flinkgrok.breaker.settings.Rule;
import io.github.flinkgrok.datastream.EventCopy;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.event.Timing;
import io.github.flinkgrok.event.WantedFields;
import io.github.flinkgrok.regex.text.Scan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Turns messages into {@link InputLine}s. A shipper's JSON is mostly metadata, and costs more to
 * read than its text does. So it is read once, here, and only what the table needs is shuffled.
 */
final class MessageLines implements EventSink {
  /** The breaker enforces the limit on an envelope's size, which is never lower than this. */
  private static final int SURELY_WITHIN_LIMIT = 1 << 20;

  private final Decoding decoding;
  private final boolean utf8;
  private final JsonFields json;
  private final Breaker breaker;

  /** The keys that only this class reads. */
  private final List<String> unwanted;

  private final Event parsed = new Event();
  private final Event envelope = new Event();
  private final StringBuilder key = new StringBuilder();
  private final List<InputLine> lines = new ArrayList<>();
  private String source = "";

  MessageLines(BreakerSpec spec) {
    decoding = spec.decoding();
    utf8 = decoding.charset().equals(UTF_8.name());
    List<String> own =
        Stream.concat(Stream.of(decoding.envelopeText()), decoding.envelopeKeys().stream())
            .toList();
    unwanted = own.stream().filter(name -> !spec.wanted().reads(name)).toList();
    WantedFields read = spec.wanted().alsoReading(own);
    json = new JsonFields(read);
    Rule eachLine =
        new Rule(
            "",
            new BreakerSettings.Plain(BreakerType.LINE),
            spec.rule().maxEventBytes(),
            List.of(),
            Timing.UNSET);
    breaker =
        new BreakerSpec(decoding, List.of(), eachLine, spec.flushTimeout(), read).newBreaker("");
  }

  /** The list is reused for the next message. */
  List<InputLine> of(byte[] message, String messageSource) {
    lines.clear();
    source = messageSource;
    if (decoding.envelope() != Envelope.JSON) {
      lines.add(new InputLine(source, message, null));
    } else if (!unwrapObject(message)) {
      // Other charsets, several objects, and all that is to be rejected.
      breaker.cutWhole(message, 0, message.length, this);
    }
    return lines;
  }

  /** Takes the usual message, which is one object in UTF-8. Returns false for any other. */
  private boolean unwrapObject(byte[] message) {
    if (!utf8
        || message.length > SURELY_WITHIN_LIMIT
        || Scan.invalid(message, 0, message.length) < message.length) {
      return false;
    }
    parsed.set(message, 0, message.length, Place.UNKNOWN, 0);
    if (json.readObject(parsed) != null) {
      return false;
    }
    Fields from = holder(decoding.envelopeText(), parsed.fields(), parsed.containers());
    int text = from.indexOf(decoding.envelopeText());
    if (text >= 0) {
      add(
          Arrays.copyOfRange(from.bytes(text), from.start(text), from.end(text)),
          parsed.fields(),
          parsed.containers());
    }
    return text >= 0;
  }

  @Override
  public void event(Event event) {
    add(
        Arrays.copyOfRange(event.bytes(), event.start(), event.end()),
        event.envelopeFields(),
        event.envelopeContainers());
  }

  @Override
  public void reject(Reject reject) {
    lines.add(new InputLine(source, null, new EventCopy(reject)));
  }

  @Override
  public void rejectInEnvelope(Reject reject, Event known) {
    lines.add(new InputLine(source, null, new EventCopy(reject, known)));
  }

  private void add(byte[] text, Fields fields, Fields containers) {
    key.setLength(0);
    key.append(source);
    for (String name : decoding.envelopeKeys()) {
      Fields from = holder(name, fields, containers);
      int index = from.indexOf(name);
      key.append('\0').append(index < 0 ? "" : from.text(index));
    }
    envelope.set(text, 0, 0, Place.UNKNOWN, 0);
    copyWanted(fields, envelope.envelopeFields());
    copyWanted(containers, envelope.envelopeContainers());
    lines.add(new InputLine(key.toString(), text, new EventCopy(envelope)));
  }

  /** An object or array counts as its JSON text. */
  private static Fields holder(String name, Fields fields, Fields containers) {
    return containers.indexOf(name) >= 0 ? containers : fields;
  }

  private void copyWanted(Fields from, Fields to) {
    for (int i = 0; i < from.size(); i++) {
      if (!unwanted.contains(from.name(i))) {
        to.add(from.name(i), from.bytes(i), from.start(i), from.end(i));
      }
    }
  }
}
