package io.github.flinkgrok.breaker;

import io.github.flinkgrok.breaker.csv.CsvLines;
import io.github.flinkgrok.breaker.csv.HeaderLines;
import io.github.flinkgrok.breaker.envelope.ContainerLines;
import io.github.flinkgrok.breaker.envelope.EnvelopeLines;
import io.github.flinkgrok.breaker.envelope.ShipperLines;
import io.github.flinkgrok.breaker.json.JsonDocuments;
import io.github.flinkgrok.breaker.json.JsonFields;
import io.github.flinkgrok.breaker.multiline.Joiner;
import io.github.flinkgrok.breaker.multiline.RegexBreaks;
import io.github.flinkgrok.breaker.multiline.StackTraces;
import io.github.flinkgrok.breaker.rules.RuleChooser;
import io.github.flinkgrok.breaker.settings.BreakerSettings;
import io.github.flinkgrok.breaker.settings.Rule;
import io.github.flinkgrok.breaker.text.BreakerInput;
import io.github.flinkgrok.breaker.text.Emitter;
import io.github.flinkgrok.breaker.text.LineHandler;
import io.github.flinkgrok.breaker.text.LineSplitter;
import io.github.flinkgrok.breaker.text.PendingEvent;
import io.github.flinkgrok.breaker.text.PlainLine;
import io.github.flinkgrok.breaker.text.RangeGate;
import io.github.flinkgrok.breaker.text.SingleLines;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.decode.AnsiStripper;
import io.github.flinkgrok.decode.LineEnds;
import io.github.flinkgrok.decode.Origin;
import io.github.flinkgrok.decode.Stage;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Timing;
import io.github.flinkgrok.regex.Outcome;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Builds the chain that follows the decoder: envelope, colour codes, line ends, breaker. */
final class Stages {
  /**
   * A runtime's line holds up to 16 KiB of text, which JSON's escapes can make six times as long.
   */
  private static final int LEAST_ENVELOPE_LINE_BYTES = 1 << 20;

  private final BreakerSpec spec;
  private final BreakerInput input;

  /** The stage that unwraps the envelope, if there is one. */
  @Nullable EnvelopeLines envelope;

  Stages(BreakerSpec spec, BreakerInput input) {
    this.spec = spec;
    this.input = input;
  }

  Stage afterDecoder(Origin origin) {
    if (spec.decoding().envelope() == Envelope.NONE) {
      return stream(origin);
    }
    int limit =
        spec.rules().stream()
            .mapToInt(Rule::maxEventBytes)
            .reduce(LEAST_ENVELOPE_LINE_BYTES, Math::max);
    Rule lines =
        new Rule("", new BreakerSettings.Plain(BreakerType.LINE), limit, List.of(), Timing.UNSET);
    EnvelopeLines envelope =
        spec.decoding().envelope() == Envelope.JSON
            ? new ShipperLines(input, origin, lines, this::stream, memory(), plainLine(origin))
            : new ContainerLines(input, origin, lines, this::stream);
    this.envelope = envelope;
    input.envelope = envelope::addFields;
    // A progress bar's CR is part of the wrapped text.
    return new LineSplitter(envelope, limit, /* crEndsLine= */ false);
  }

  /** Null unless a text of one plain line is an event without fields of its own. */
  @Nullable PlainLine plainLine(Origin origin) {
    BreakerType type = spec.rule().cut().type();
    boolean applies =
        (type == BreakerType.NONE || type == BreakerType.LINE)
            && spec.choices().isEmpty()
            && !spec.decoding().stripAnsi()
            && input.range == null;
    return applies ? new PlainLine(new Emitter(input, origin, spec.rule())) : null;
  }

  private ShipperLines.Memory memory() {
    if (!spec.choices().isEmpty()) {
      return ShipperLines.Memory.WHOLE_STREAM;
    }
    return switch (spec.rule().cut().type()) {
      case LINE, JSON -> ShipperLines.Memory.NONE;
      case NONE, STARTS_WITH, INDENTED, TIMESTAMP, STACK_TRACE, REGEX ->
          ShipperLines.Memory.PENDING_EVENT;
      case CSV, HEADER, JSON_ARRAY, AZURE_VNET_FLOW -> ShipperLines.Memory.WHOLE_STREAM;
    };
  }

  private Stage stream(Origin origin) {
    return spec.decoding().stripAnsi() ? new AnsiStripper(origin, this::rules) : rules(origin);
  }

  private Stage rules(Origin origin) {
    return spec.choices().isEmpty()
        ? rule(spec.rule(), origin)
        : new RuleChooser(spec.choices(), spec.rules(), input, chosen -> rule(chosen, origin));
  }

  private Stage rule(Rule rule, Origin origin) {
    boolean takesAnyLineEnd =
        switch (rule.cut().type()) {
          case LINE, JSON, HEADER -> true;
          case REGEX -> ((BreakerSettings.Regex) rule.cut()).seesCr();
          default -> false;
        };
    return takesAnyLineEnd ? breaker(rule, origin) : new LineEnds(origin, lf -> breaker(rule, lf));
  }

  private Stage breaker(Rule rule, Origin origin) {
    Emitter emitter = new Emitter(input, origin, rule);
    BreakerSettings settings = rule.cut();
    return switch (settings.type()) {
      case NONE -> new PendingEvent(emitter, emitter::emit);
      case LINE -> singleLines(emitter, origin, emitter::emit);
      case JSON -> singleLines(emitter, origin, jsonLines(emitter));
      case REGEX -> new RegexBreaks(input, origin, rule, (BreakerSettings.Regex) settings);
      case STARTS_WITH, INDENTED, TIMESTAMP -> joiner(emitter, origin, settings);
      case STACK_TRACE -> lines(emitter, new StackTraces(emitter));
      case HEADER -> lines(emitter, new HeaderLines(emitter, (BreakerSettings.Header) settings));
      case JSON_ARRAY, AZURE_VNET_FLOW ->
          new JsonDocuments(emitter, (BreakerSettings.JsonArray) settings);
      case CSV -> lines(emitter, new CsvLines(emitter, (BreakerSettings.Csv) settings));
    };
  }

  private Stage singleLines(Emitter emitter, Origin origin, Consumer<TextSpan> reader) {
    return lines(emitter, inRange(origin, line -> true, new SingleLines(emitter, reader)));
  }

  private Stage joiner(Emitter emitter, Origin origin, BreakerSettings settings) {
    Function<TextSpan, Outcome> starts = EventStarts.outcomes(settings);
    String option =
        settings.type() == BreakerType.TIMESTAMP ? "time.anchor" : "breaker.starts-with";
    Joiner joiner = new Joiner(emitter, starts, option);
    return lines(emitter, inRange(origin, line -> starts.apply(line) != Outcome.NO_MATCH, joiner));
  }

  private LineHandler inRange(Origin origin, Predicate<TextSpan> startsEvent, LineHandler handler) {
    return input.range == null
        ? handler
        : new RangeGate(input.range, input, origin, startsEvent, handler);
  }

  private static Stage lines(Emitter emitter, LineHandler handler) {
    return new LineSplitter(handler, emitter.maxEventBytes(), /* crEndsLine= */ true);
  }

  private static Consumer<TextSpan> jsonLines(Emitter emitter) {
    JsonFields json = new JsonFields(emitter.wantedFields());
    return line -> {
      Event event = emitter.open(line);
      String fault = event == null ? null : json.readObject(event);
      if (fault != null) {
        emitter.malformed(line, fault);
      } else if (event != null) {
        emitter.send(event);
      }
    };
  }
}
