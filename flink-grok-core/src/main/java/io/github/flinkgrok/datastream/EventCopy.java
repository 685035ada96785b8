package io.github.flinkgrok.datastream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.flink.types.StringValue.readString;
import static org.apache.flink.types.StringValue.writeString;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.event.Timing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.annotation.Internal;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** A breaker's event or reject that outlives the call and can cross the network. Immutable. */
@Internal
public final class EventCopy {
  private static final String[] NO_NAMES = {};
  private static final int[] NO_BOUNDS = {};

  // What follows the place in the serialized form. Version 1 has only the first two.
  private static final int EVENT = 0;
  private static final int REJECT = 1;
  private static final int EVENT_IN_ENVELOPE = 2;
  private static final int REJECT_IN_ENVELOPE = 3;

  /** The bounds of an array's NULL element. */
  private static final int NULL = -1;

  public final Place place;
  final String breaker;
  final @Nullable Reject reject;
  private final Timing timing;
  private final List<String> header;

  /** The text, then those values that are not a part of it. */
  private final byte[] data;

  private final int textLength;

  /** The names of the fields, the containers, the envelope's fields and its containers. */
  private final String[] names;

  // Where each group but the first starts among the names.
  private final int containersStart;
  private final int envelopeStart;
  private final int envelopeContainersStart;

  private final int runtimeTime;

  /** For each name, where its value starts and ends. */
  private final int[] bounds;

  public EventCopy(Reject reject) {
    this.reject = reject;
    place = reject.place();
    breaker = "";
    timing = Timing.UNSET;
    header = List.of();
    data = new byte[0];
    textLength = 0;
    names = NO_NAMES;
    containersStart = 0;
    envelopeStart = 0;
    envelopeContainersStart = 0;
    runtimeTime = -1;
    bounds = NO_BOUNDS;
  }

  public EventCopy(Event event) {
    this(null, event);
  }

  /**
   * @param reject null for an event; else {@code event} has only the envelope's fields
   */
  public EventCopy(@Nullable Reject reject, Event event) {
    this.reject = reject;
    place = reject == null ? event.place() : reject.place();
    breaker = reject == null ? event.breaker() : "";
    timing = event.timing();
    header = event.header();
    textLength = event.end() - event.start();
    containersStart = event.fields().size();
    envelopeStart = containersStart + event.containers().size();
    envelopeContainersStart = envelopeStart + event.envelopeFields().size();
    runtimeTime = event.runtimeTime();
    int count = envelopeContainersStart + event.envelopeContainers().size();
    names = count == 0 ? NO_NAMES : new String[count];
    bounds = count == 0 ? NO_BOUNDS : new int[2 * count];
    int size = locate(event, event.fields(), 0, textLength);
    size = locate(event, event.containers(), containersStart, size);
    size = locate(event, event.envelopeFields(), envelopeStart, size);
    data = new byte[locate(event, event.envelopeContainers(), envelopeContainersStart, size)];
    System.arraycopy(event.bytes(), event.start(), data, 0, textLength);
    copyValues(event.fields(), 0);
    copyValues(event.containers(), containersStart);
    copyValues(event.envelopeFields(), envelopeStart);
    copyValues(event.envelopeContainers(), envelopeContainersStart);
  }

  /** Gives each value its place in the data, and returns the data's size after them. */
  private int locate(Event event, Fields fields, int first, int sizeBefore) {
    int size = sizeBefore;
    for (int i = 0; i < fields.size(); i++) {
      boolean inText =
          fields.bytes(i) == event.bytes()
              && fields.start(i) >= event.start()
              && fields.end(i) <= event.end();
      int start = inText ? fields.start(i) - event.start() : size;
      int end = start + fields.end(i) - fields.start(i);
      boolean isNull = fields.bytes(i) == Fields.NULL;
      names[first + i] = fields.name(i);
      bounds[2 * (first + i)] = isNull ? NULL : start;
      bounds[2 * (first + i) + 1] = isNull ? NULL : end;
      size = Math.max(size, end);
    }
    return size;
  }

  private void copyValues(Fields fields, int first) {
    for (int i = 0; i < fields.size(); i++) {
      if (start(first + i) >= textLength) {
        int length = fields.end(i) - fields.start(i);
        System.arraycopy(fields.bytes(i), fields.start(i), data, start(first + i), length);
      }
    }
  }

  private EventCopy(Place place, @Nullable Reject reject, boolean inEnvelope, DataInputView in)
      throws IOException {
    this.reject = reject;
    this.place = place;
    breaker = readString(in);
    boolean current = in.readBoolean();
    Map<String, String> options = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      options.put(readString(in), readString(in));
    }
    timing = options.isEmpty() && !current ? Timing.UNSET : new Timing(options, current);
    data = new byte[in.readInt()];
    in.readFully(data);
    textLength = in.readInt();
    containersStart = in.readInt();
    names = new String[in.readInt()];
    bounds = new int[2 * names.length];
    for (int i = 0; i < names.length; i++) {
      names[i] = readName(nameOrEmpty(i - 1), in);
      bounds[2 * i] = in.readInt();
      bounds[2 * i + 1] = in.readInt();
    }
    String[] headerNames = new String[in.readInt()];
    for (int i = 0; i < headerNames.length; i++) {
      headerNames[i] = readName(nameOrEmpty(i), in);
    }
    header = List.of(headerNames);
    envelopeStart = inEnvelope ? in.readInt() : names.length;
    envelopeContainersStart = inEnvelope ? in.readInt() : names.length;
    runtimeTime = inEnvelope ? in.readInt() : -1;
  }

  public static EventCopy of(StreamEvent<?> event) {
    return event.copy;
  }

  /** The event as a user sees it, with the record in which it begins. */
  public <T> StreamEvent<T> in(T record) {
    return new StreamEvent<>(record, this);
  }

  public static EventCopy read(DataInputView in) throws IOException {
    Place place = new Place(readString(in), in.readLong(), in.readLong());
    int kind = in.readByte();
    if (kind == EVENT || kind == EVENT_IN_ENVELOPE) {
      return new EventCopy(place, null, kind == EVENT_IN_ENVELOPE, in);
    }
    Reject reject =
        new Reject(readString(in), Reason.valueOf(readString(in)), readString(in), place);
    return kind == REJECT ? new EventCopy(reject) : new EventCopy(place, reject, true, in);
  }

  /** Savepoints hold this layout: a change needs a new version in {@link StreamEventSerializer}. */
  public void write(DataOutputView out) throws IOException {
    writeString(place.source(), out);
    out.writeLong(place.line());
    out.writeLong(place.offset());
    boolean inEnvelope = envelopeStart < names.length;
    if (reject == null) {
      out.writeByte(inEnvelope ? EVENT_IN_ENVELOPE : EVENT);
    } else {
      out.writeByte(inEnvelope ? REJECT_IN_ENVELOPE : REJECT);
      writeString(reject.text(), out);
      writeString(reject.reason().name(), out);
      writeString(reject.detail(), out);
      if (!inEnvelope) {
        return;
      }
    }
    writeString(breaker, out);
    out.writeBoolean(timing.current());
    out.writeInt(timing.options().size());
    for (Map.Entry<String, String> option : timing.options().entrySet()) {
      writeString(option.getKey(), out);
      writeString(option.getValue(), out);
    }
    out.writeInt(data.length);
    out.write(data);
    out.writeInt(textLength);
    out.writeInt(containersStart);
    out.writeInt(names.length);
    for (int i = 0; i < names.length; i++) {
      writeName(names[i], nameOrEmpty(i - 1), out);
      out.writeInt(start(i));
      out.writeInt(end(i));
    }
    out.writeInt(header.size());
    for (int i = 0; i < header.size(); i++) {
      writeName(header.get(i), nameOrEmpty(i), out);
    }
    if (inEnvelope) {
      out.writeInt(envelopeStart);
      out.writeInt(envelopeContainersStart);
      out.writeInt(runtimeTime);
    }
  }

  /** Leaves out a name that the reader expects: an array's would be repeated for each element. */
  private static void writeName(String name, String expected, DataOutputView out)
      throws IOException {
    writeString(name.equals(expected) ? null : name, out);
  }

  private static String readName(String expected, DataInputView in) throws IOException {
    return Objects.requireNonNullElse(readString(in), expected);
  }

  private String nameOrEmpty(int index) {
    return index >= 0 && index < names.length ? names[index] : "";
  }

  /** Gives the sink what the breaker gave, with {@code view} as the event. */
  public void replay(Event view, EventSink sink) {
    if (reject != null && names.length == 0) {
      sink.reject(reject);
      return;
    }
    view.set(data, 0, textLength, place.line(), place.offset());
    view.setOrigin(place.source(), breaker);
    view.setTiming(timing);
    view.setHeader(header);
    addTo(view.fields(), 0, containersStart);
    addTo(view.containers(), containersStart, envelopeStart);
    addEnvelopeTo(view);
    if (reject == null) {
      sink.event(view);
    } else {
      sink.rejectInEnvelope(reject, view);
    }
  }

  /** Gives another event, which has no envelope, the fields of this one's. */
  public void addEnvelopeTo(Event event) {
    addTo(event.envelopeFields(), envelopeStart, envelopeContainersStart);
    addTo(event.envelopeContainers(), envelopeContainersStart, names.length);
    event.setRuntimeTime(runtimeTime);
  }

  private void addTo(Fields fields, int from, int to) {
    for (int i = from; i < to; i++) {
      if (start(i) == NULL) {
        fields.addNull(names[i]);
      } else {
        fields.add(names[i], data, start(i), end(i));
      }
    }
  }

  String text() {
    return reject != null ? reject.text() : new String(data, 0, textLength, UTF_8);
  }

  Map<String, List<String>> fields() {
    Map<String, List<String>> fields = new LinkedHashMap<>();
    addTo(fields, envelopeStart, envelopeContainersStart);
    addTo(fields, 0, containersStart);
    return fields;
  }

  private void addTo(Map<String, List<String>> fields, int from, int to) {
    for (int i = from; i < to; i++) {
      if (start(i) != NULL) {
        fields
            .computeIfAbsent(names[i], name -> new ArrayList<>())
            .add(new String(data, start(i), end(i) - start(i), UTF_8));
      }
    }
  }

  private int start(int value) {
    return bounds[2 * value];
  }

  private int end(int value) {
    return bounds[2 * value + 1];
  }
}
