package io.github.flinkgrok.breaker;

import io.github.flinkgrok.breaker.envelope.ContainerLines;
import io.github.flinkgrok.breaker.envelope.EnvelopeKeyReader;
import io.github.flinkgrok.breaker.rules.RuleChoice;
import io.github.flinkgrok.breaker.settings.Decoding;
import io.github.flinkgrok.breaker.settings.Rule;
import io.github.flinkgrok.breaker.text.RangeGate;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Timing;
import io.github.flinkgrok.event.WantedFields;
import io.github.flinkgrok.regex.text.Scan;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;

/**
 * How bytes become events.
 *
 * @param choices the rules of a rule set, in order; empty without one
 * @param rule the rule for a stream that no choice takes
 * @param flushTimeout on a stream, the silence after which {@link Breaker#flush} is due
 */
@Internal
public record BreakerSpec(
    Decoding decoding,
    List<RuleChoice> choices,
    Rule rule,
    Duration flushTimeout,
    WantedFields wanted)
    implements Serializable {
  public BreakerSpec {
    choices = List.copyOf(choices);
  }

  /**
   * This spec for a table that wants these fields. They tell a CSV file's header row, and JSON keys
   * that are not read give no fields. Saved state does not depend on them.
   */
  public BreakerSpec forFields(WantedFields fields) {
    return new BreakerSpec(decoding, choices, rule, flushTimeout, fields);
  }

  /** A breaker for one file, message or stream, which is named {@code source} in rejects. */
  public Breaker newBreaker(String source) {
    return new Breaker(this, source, null);
  }

  /**
   * A breaker for the events that start in one byte range of a {@linkplain #seekable seekable},
   * uncompressed file. Feed it from {@link Breaker#offset} on, past the range's end, until {@link
   * Breaker#isDone} or the end of the file, and then finish it. Ranges that cover a file give the
   * events and rejects of a serial read, each once. It serves one read.
   */
  public Breaker newBreaker(String source, long from, long to) {
    if (!seekable()) {
      throw new IllegalStateException("This breaker cannot read a part of a file.");
    }
    return new Breaker(this, source, new RangeGate.Range(from, to));
  }

  /** Reads the {@code envelope.key} of messages, without breaking them. */
  public EnvelopeKeyReader newKeyReader() {
    return new EnvelopeKeyReader(decoding);
  }

  /**
   * Tests an event that was cut from a single line: false if that line, in mid-stream, would be
   * joined to the one before it. For one thread.
   */
  public Predicate<Event> newStartTest() {
    Predicate<TextSpan> test = choices.isEmpty() ? EventStarts.of(rule.cut()) : line -> true;
    TextSpan line = new TextSpan();
    return event -> {
      int lineEnd = Scan.until(event.bytes(), event.start(), event.end(), '\n');
      return test.test(line.set(event.bytes(), event.start(), lineEnd, 0, 0));
    };
  }

  /** Whether events have fields whose names are only known at run time. */
  public boolean givesFields() {
    return decoding.envelope() == Envelope.JSON || rules().stream().anyMatch(Rule::givesFields);
  }

  /** The names of the {@link Event#envelopeFields} that a container runtime gives. */
  public List<String> runtimeFields() {
    return switch (decoding.envelope()) {
      case CRI, DOCKER -> List.of(ContainerLines.TIME, ContainerLines.STREAM);
      case NONE, JSON -> List.of();
    };
  }

  /**
   * Whether reading may begin at the offset of any event that reached {@code EventSink.event}, with
   * {@link Breaker#startAt} and no other state. The offset of a breaker's reject will not do: it
   * may be a piece from the middle of a long event.
   */
  public boolean seekable() {
    return decoding.charset().equals("UTF-8")
        && decoding.envelope() == Envelope.NONE
        && choices.isEmpty()
        && rule.cut().type().canStartMidFile();
  }

  /** Every {@link Timing} that an event can carry. */
  public List<Timing> timings() {
    return rules().stream().map(Rule::timing).toList();
  }

  List<Rule> rules() {
    return Stream.concat(choices.stream().map(RuleChoice::rule), Stream.of(rule)).toList();
  }

  /** The same for two specs whose breakers can take each other's state. */
  String shape() {
    return "%s, %s, envelope %s%s%s"
        .formatted(
            choices.isEmpty() ? rule.shape() : "rule set",
            decoding.charset(),
            decoding.envelope().label(),
            decoding.envelopeKeys().isEmpty() ? "" : " by " + decoding.envelopeKeys(),
            decoding.stripAnsi() ? ", strip-ansi" : "");
  }
}
