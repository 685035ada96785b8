package io.github.flinkgrok.breaker;

import static io.github.flinkgrok.config.BreakerSpecs.spec;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.event.Timing;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A copy of all that a breaker gives. */
final class Output implements EventSink {
  /** An event, or with an error a reject. */
  record Item(
      String text,
      String error,
      Place place,
      List<String> fields,
      List<String> containers,
      List<String> envelope,
      String breaker,
      Timing timing) {}

  final List<Item> items = new ArrayList<>();

  static Output of(String input, String... options) {
    return of(input.getBytes(UTF_8), spec(options));
  }

  static Output of(byte[] input, BreakerSpec spec) {
    Output output = new Output();
    Breaker breaker = spec.newBreaker("app.log");
    breaker.feed(input, 0, input.length, output);
    breaker.finish(output);
    return output;
  }

  @Override
  public void event(Event event) {
    items.add(
        new Item(
            event.text(),
            null,
            event.place(),
            copy(event.fields()),
            copy(event.containers()),
            copy(event.envelopeFields()),
            event.breaker(),
            event.timing()));
  }

  @Override
  public void reject(Reject reject) {
    rejectInEnvelope(reject, new Event());
  }

  @Override
  public void rejectInEnvelope(Reject reject, Event known) {
    List<String> envelope = copy(known.envelopeFields());
    items.add(
        new Item(reject.text(), reject.error(), reject.place(), null, null, envelope, null, null));
  }

  /** The events' texts; a reject's follows its reason, as in {@code malformed!text}. */
  List<String> texts() {
    return each(item -> item.error == null ? item.text : rejected(item));
  }

  /** The events' fields, as in {@code a=1 b=2}; rejects as in {@link #texts}. */
  List<String> fields() {
    return each(item -> item.error == null ? String.join(" ", item.fields) : rejected(item));
  }

  /** The envelope's fields, as in {@link #fields}. */
  List<String> envelopes() {
    return each(item -> item.error == null ? String.join(" ", item.envelope) : rejected(item));
  }

  List<Long> offsets() {
    return each(item -> item.place.offset());
  }

  List<Long> lines() {
    return each(item -> item.place.line());
  }

  String firstError() {
    return items.stream().filter(item -> item.error != null).findFirst().orElseThrow().error;
  }

  <T> List<T> each(Function<Item, T> part) {
    return items.stream().map(part).toList();
  }

  private static String rejected(Item item) {
    return item.error.substring(0, item.error.indexOf(':')) + "!" + item.text;
  }

  private static List<String> copy(Fields fields) {
    return IntStream.range(0, fields.size())
        .mapToObj(
            i -> fields.name(i) + "=" + (fields.bytes(i) == Fields.NULL ? "NULL" : fields.text(i)))
        .toList();
  }
}
