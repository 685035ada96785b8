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
  record Events<I>(BreakerSpec breaker, List<InputField> fields, boolean keyed)
      implements ParseInput<I> {}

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

  /** Also finds out where a stream's events were cut, which their type does not always tell. */
  static <I> ParseInput<I> of(DataStream<I> stream, ResolvedSpec spec) {
    ParseInput<I> input = of(stream.getType(), spec);
    if (!(input instanceof Events)) {
      return input;
    }
    List<Transformation<?>> upstream =
        stream.getTransformation().getTransitivePredecessors().stream()
            .filter(each -> each.getOutputType() instanceof StreamEventType)
            .toList();
    boolean keyed =
        upstream.stream()
            .anyMatch(
                each ->
                    each instanceof OneInputTransformation<?, ?> operator
                        && operator.getStateKeySelector() != null);
    return new Events<>(input.breaker(), input.fields(), keyed);
  }

  static <I> ParseInput<I> of(TypeInformation<I> type, ResolvedSpec spec) {
    if (type instanceof StreamEventType<?> events) {
      return new Events<>(
          cutter(events.breaker, spec.breaker()), InputField.allOf(events.record), false);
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

  private static BreakerSpec cutter(@Nullable BreakerSpec upstream, BreakerSpec own) {
    if (upstream == null) {
      return own;
    }
    boolean same =
        own.rule().label().equals(upstream.rule().label())
            && own.decoding().equals(upstream.decoding());
    if (!same && !own.equals(ResolvedSpec.of(GrokSpec.builder().build()).breaker())) {
      throw new SpecException(
          "These events are already cut, and parse would ignore this spec's other breaker or"
              + " decoding. Give those options to breakEvents, or pass StreamEvent::text to cut"
              + " each event again.");
    }
    return upstream;
  }
}
