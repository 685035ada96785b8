package io.github.flinkgrok.datastream.parsing;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.config.GrokSpec;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.datastream.BytesSelector;
import io.github.flinkgrok.datastream.StreamEvent;
import io.github.flinkgrok.datastream.StreamEventType;
import io.github.flinkgrok.datastream.TextSelector;
import io.github.flinkgrok.datastream.Utf8Text;
import io.github.flinkgrok.event.SpecException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.jspecify.annotations.Nullable;

/** How {@code parse} gets events from its input. */
@Internal
public sealed interface ParseInput<I> extends Serializable {
  /** The breaker that cuts the events, or has cut them. */
  BreakerSpec breaker();

  /** The same, but several where streams of events have been united. */
  default List<BreakerSpec> breakers() {
    return List.of(breaker());
  }

  /** The fields of the record that an event comes with. */
  List<InputField> fields();

  /** Each record's bytes are a message of their own. */
  record Messages<I>(BreakerSpec breaker, List<InputField> fields, BytesSelector<I> bytes)
      implements ParseInput<I> {}

  /**
   * Each record is a {@link StreamEvent}.
   *
   * @param keyed whether the events were cut per key, which is then the source of their place
   */
  record Events<I>(List<BreakerSpec> breakers, List<InputField> fields, boolean keyed)
      implements ParseInput<I> {
    @Override
    public BreakerSpec breaker() {
      return breakers.get(0);
    }
  }

  /**
   * Each record is a row, of which one field is read.
   *
   * @param holder that field, or the {@code _fields} that may have it
   */
  record Rows<I>(BreakerSpec breaker, List<InputField> fields, String source, InputField holder)
      implements ParseInput<I> {
    /** The first value, as for any scalar. */
    @Nullable String text(Object row) {
      Object value = holder.get(row);
      if (value instanceof Map<?, ?> map) {
        value = map.get(source);
      }
      if (value instanceof String text) {
        return text;
      }
      List<String> texts = new ArrayList<>();
      InputField.eachText(value, texts::add);
      return texts.isEmpty() ? null : texts.get(0);
    }
  }

  static <I> ParseInput<I> of(TypeInformation<I> type, TextSelector<I> text, ResolvedSpec spec) {
    return new Messages<>(
        spec.breaker(), InputField.allOf(type), Utf8Text.of(text, spec.breaker()));
  }

  /** Looks upstream for the events' breakers, since the type of a union or a map loses them. */
  static <I> ParseInput<I> of(DataStream<I> stream, ResolvedSpec spec) {
    if (!(stream.getType() instanceof StreamEventType<?> type)) {
      return of(stream.getType(), spec);
    }
    List<BreakerSpec> breakers = new ArrayList<>();
    boolean keyed = false;
    for (Transformation<?> step : stream.getTransformation().getTransitivePredecessors()) {
      if (step instanceof OneInputTransformation<?, ?> operator
          && operator.getOutputType() instanceof StreamEventType<?> events
          && events.breaker != null) {
        breakers.add(events.breaker);
        keyed |= operator.getStateKeySelector() != null;
      }
    }
    return events(type, breakers, keyed, spec);
  }

  static <I> ParseInput<I> of(TypeInformation<I> type, ResolvedSpec spec) {
    if (type instanceof StreamEventType<?> events) {
      return events(events, List.of(), false, spec);
    }
    if (type.getTypeClass() == String.class) {
      return of(type, line -> (String) line, spec);
    }
    if (type.getTypeClass() == byte[].class) {
      return new Messages<>(spec.breaker(), List.of(), bytes -> (byte[]) bytes);
    }
    Utf8Text.check(spec.breaker());
    List<InputField> fields = InputField.allOf(type);
    String source =
        Objects.requireNonNullElse(spec.parsingAfter(spec.breaker()).extraction().source(), "_raw");
    InputField holder =
        fields.stream()
            .filter(each -> each.name().equals(source) && each.holdsStrings())
            .findFirst()
            .or(
                () ->
                    fields.stream()
                        .filter(each -> each.isFieldsMap() && !source.equals("_raw"))
                        .findFirst())
            .orElseThrow(
                () ->
                    new SpecException(
                        ("The input, %s, has no string field %s to read. Name one in 'grok.source',"
                                + " or pass a function that gives a record's text.")
                            .formatted(printable(type.toString()), quote(source))));
    return new Rows<>(spec.breaker(), fields, source, holder);
  }

  private static <I> ParseInput<I> events(
      StreamEventType<?> type, List<BreakerSpec> upstream, boolean keyed, ResolvedSpec spec) {
    BreakerSpec own = spec.breaker();
    List<BreakerSpec> breakers =
        Stream.concat(Stream.of(Objects.requireNonNullElse(type.breaker, own)), upstream.stream())
            .distinct()
            .toList();
    boolean hasCutThem =
        breakers.stream()
            .anyMatch(
                each ->
                    own.rule().label().equals(each.rule().label())
                        && own.decoding().equals(each.decoding()));
    if (!hasCutThem && !own.equals(ResolvedSpec.of(GrokSpec.builder().build()).breaker())) {
      throw new SpecException(
          "These events are already cut, and parse would ignore this spec's other breaker or"
              + " decoding. Give those options to breakEvents, or pass StreamEvent::text to cut"
              + " each event again.");
    }
    return new Events<>(breakers, InputField.allOf(type.record), keyed);
  }
}
