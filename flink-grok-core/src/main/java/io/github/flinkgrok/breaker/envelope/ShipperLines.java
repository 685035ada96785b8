package io.github.flinkgrok.breaker.envelope;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.breaker.json.JsonFields;
import io.github.flinkgrok.breaker.settings.Rule;
import io.github.flinkgrok.breaker.text.BreakerInput;
import io.github.flinkgrok.breaker.text.Emitter;
import io.github.flinkgrok.breaker.text.PlainLine;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.decode.Origin;
import io.github.flinkgrok.decode.Stage;
import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.event.WantedFields;
import io.github.flinkgrok.regex.text.Scan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Unwraps a log shipper's JSON lines, and gives each value of {@code envelope.key} a breaker. Past
 * the limits below, the pending events of the longest silent keys come out early. A header is never
 * forgotten, since its key's next row would be taken for one: a further key's lines are rejects.
 */
@Internal
public final class ShipperLines implements EnvelopeLines {
  /** What a breaker keeps between lines. */
  public enum Memory {
    /** Nothing, so one breaker can serve all keys. */
    NONE,
    /** Nothing that outlasts a flush. */
    PENDING_EVENT,
    /** A header, a chosen rule or the place in a document. */
    WHOLE_STREAM
  }

  private static final Logger LOG = LoggerFactory.getLogger(ShipperLines.class);

  private static final int MOST_KEYS = 10_000;

  /** The wrapped lines of all pending events together, unless the event limit needs more. */
  private static final long MOST_PENDING_BYTES = 64 << 20;

  private static final int MOST_SPARE_STREAMS = 256;

  private final BreakerInput input;
  private final Origin origin;
  private final Rule lineRule;
  private final Function<Origin, Stage> breaker;
  private final Memory memory;
  private final @Nullable PlainLine plainLine;
  private final Emitter emitter;
  private final String textKey;
  private final EnvelopeKeyReader keys;
  private final long mostPendingBytes;

  /** In the order of their last lines, so the longest silent is first. */
  private final Map<String, WrappedStream> streams = new LinkedHashMap<>(16, 0.75f, true);

  /** Cleared streams, kept because a breaker is costly to build for each message or restore. */
  private final Deque<WrappedStream> spare = new ArrayDeque<>();

  private final JsonFields json;
  private final TextSpan label = new TextSpan();
  private long pendingBytes;
  private boolean warned;

  /** The line that is being unwrapped, with its fields; null between lines. */
  private @Nullable Event current;

  /** Reads an event's first line again, while {@link #json} holds the current line's values. */
  private final JsonFields earlierJson;

  /** The stream whose breaker is running; null between lines. */
  private @Nullable WrappedStream active;

  public ShipperLines(
      BreakerInput input,
      Origin origin,
      Rule lineRule,
      Function<Origin, Stage> breaker,
      Memory memory,
      @Nullable PlainLine plainLine) {
    this.input = input;
    this.origin = origin;
    this.lineRule = lineRule;
    this.breaker = breaker;
    this.memory = memory;
    this.plainLine = memory == Memory.NONE ? plainLine : null;
    emitter = new Emitter(input, origin, lineRule);
    textKey = input.decoding.envelopeText();
    keys = new EnvelopeKeyReader(input.decoding);
    mostPendingBytes = Math.max(MOST_PENDING_BYTES, 4L * lineRule.maxEventBytes());
    // Whether a row under a foreign header is a reject depends on every declared field.
    WantedFields ofEvents =
        memory == Memory.WHOLE_STREAM
            ? input.wanted.alsoReading(input.wanted.declared())
            : input.wanted;
    WantedFields wanted = ofEvents.alsoReading(List.of(textKey));
    json =
        new JsonFields(
            memory == Memory.NONE ? wanted : wanted.alsoReading(input.decoding.envelopeKeys()));
    earlierJson = new JsonFields(ofEvents);
  }

  @Override
  public void line(TextSpan line) {
    Event wrapper = line.isBlankBeforeCr() ? null : emitter.open(line);
    if (wrapper == null) {
      return;
    }
    String fault = json.readObject(wrapper);
    if (fault != null) {
      emitter.malformed(line, "not a shipper's line: " + fault);
      return;
    }
    Fields from =
        wrapper.containers().indexOf(textKey) >= 0 ? wrapper.containers() : wrapper.fields();
    int index = from.indexOf(textKey);
    if (index < 0) {
      emitter.malformedEnvelope(
          wrapper, "the object has no %s; see 'grok.envelope.text'".formatted(quote(textKey)));
      return;
    }
    byte[] text = from.bytes(index);
    int start = from.start(index);
    int end = from.end(index);
    if (end > start && text[end - 1] == '\n') {
      end--;
    }
    current = wrapper;
    if (plainLine == null || !plainLine.emit(text, start, end, line.position, line.linesBefore)) {
      unwrap(line, wrapper, text, start, end);
    }
    current = null;
    if (isOverLimit()) {
      flushLongestSilent();
    }
  }

  private boolean isOverLimit() {
    return streams.size() > MOST_KEYS || pendingBytes > mostPendingBytes;
  }

  private void flushLongestSilent() {
    if (!warned) {
      warned = true;
      LOG.warn(
          "In {}, {}. The pending events of the longest silent keys come out early; one that goes on later is split.",
          quote(input.source),
          streams.size() > MOST_KEYS
              ? "more than %s values of 'grok.envelope.key' are open".formatted(MOST_KEYS)
              : "the pending lines exceed %s MiB".formatted(mostPendingBytes >> 20));
    }
    for (Iterator<WrappedStream> each = streams.values().iterator();
        each.hasNext() && isOverLimit(); ) {
      WrappedStream stream = each.next();
      if (memory != Memory.WHOLE_STREAM) {
        flush(stream, false);
        each.remove();
        recycle(stream);
      } else if (stream.labelBytes() > 0) {
        flush(stream, false);
      }
    }
  }

  private void unwrap(TextSpan line, Event wrapper, byte[] text, int start, int end) {
    String key = memory == Memory.NONE ? "" : keys.keyOf(wrapper.fields(), wrapper.containers());
    WrappedStream stream = streams.get(key);
    if (stream == null) {
      if (memory == Memory.WHOLE_STREAM && streams.size() >= MOST_KEYS) {
        emitter.malformedEnvelope(
            wrapper,
            "the input already has %s values of 'grok.envelope.key', each with its header, rule or document; read it with the connector 'grok-stream', which has no such limit"
                .formatted(MOST_KEYS));
        return;
      }
      stream = newStream();
      streams.put(key, stream);
    }
    // No event can outlast the line where the breaker has no memory.
    label.set(
        wrapper.bytes(),
        wrapper.start(),
        memory == Memory.NONE ? wrapper.start() : wrapper.end(),
        0,
        0);
    active = stream;
    pendingBytes -= stream.labelBytes();
    stream.add(line, label, text, start, end, true);
    pendingBytes += stream.labelBytes();
    active = null;
  }

  @Override
  public void addFields(Event event) {
    if (current != null && current.offset() == event.offset()) {
      event.envelopeFields().addAll(current.fields());
      event.envelopeContainers().addAll(current.containers());
    } else if (active != null) {
      TextSpan first = active.label(event);
      earlierJson.readObject(
          first.bytes, first.start, first.end, event.envelopeFields(), event.envelopeContainers());
    }
  }

  @Override
  public void piece(TextSpan piece, boolean first, boolean last) {
    emitter.tooLong(piece);
  }

  @Override
  public void flush(boolean last) {
    flushInOrder(new ArrayList<>(streams.entrySet()), last);
  }

  @Override
  public void flushQuiet(long offset) {
    List<Map.Entry<String, WrappedStream>> quiet = new ArrayList<>();
    for (Map.Entry<String, WrappedStream> each : streams.entrySet()) {
      if (!each.getValue().isQuietSince(offset)) {
        break;
      }
      quiet.add(each);
    }
    flushInOrder(quiet, false);
  }

  /** Their pending events come out in the order in which they began. */
  private void flushInOrder(List<Map.Entry<String, WrappedStream>> some, boolean last) {
    some.sort(Comparator.comparingLong(each -> each.getValue().heldOffset()));
    for (Map.Entry<String, WrappedStream> each : some) {
      WrappedStream stream = each.getValue();
      flush(stream, last);
      if (memory != Memory.WHOLE_STREAM) {
        streams.remove(each.getKey());
        recycle(stream);
      }
    }
  }

  private void flush(WrappedStream stream, boolean last) {
    active = stream;
    pendingBytes -= stream.labelBytes();
    stream.flush(last);
    active = null;
  }

  @Override
  public long heldOffset() {
    long held = Stage.NOTHING;
    for (WrappedStream stream : streams.values()) {
      held = Math.min(held, stream.heldOffset());
    }
    return held;
  }

  @Override
  public byte @Nullable [] onOneLine(byte[] message, int start, int end) {
    if (Scan.until(message, start, end, '\n') >= end - 1 || !keys.isObject(message, start, end)) {
      return null;
    }
    byte[] joined = Arrays.copyOfRange(message, start, end);
    for (int i = 0; i < joined.length - 1; i++) {
      joined[i] = joined[i] == '\n' ? (byte) ' ' : joined[i];
    }
    return joined;
  }

  @Override
  public void state(StageState state) {
    List<Map.Entry<String, WrappedStream>> before = new ArrayList<>(streams.entrySet());
    int count = state.count(before.size());
    streams.clear();
    pendingBytes = 0;
    current = null;
    active = null;
    for (int i = 0; i < count; i++) {
      boolean known = i < before.size();
      WrappedStream stream = known ? before.get(i).getValue() : newStream();
      streams.put(state.text(known ? before.get(i).getKey() : ""), stream);
      stream.state(state);
      pendingBytes += stream.labelBytes();
    }
    for (int i = count; i < before.size(); i++) {
      recycle(before.get(i).getValue());
    }
  }

  private WrappedStream newStream() {
    return spare.isEmpty() ? new WrappedStream(input, origin, lineRule, breaker) : spare.pop();
  }

  private void recycle(WrappedStream stream) {
    if (spare.size() < MOST_SPARE_STREAMS) {
      stream.state(StageState.CLEAR);
      spare.push(stream);
    }
  }
}
