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

  public final Place place;
  final String breaker;
  final @Nullable Reject reject;
  private final Timing timing;
  private final List<String> header;

  /** The text, then those values that are not a part of it. */
  private final byte[] data;

  private final int textLength;

  /** The fields' names, then the containers'. */
  private final String[] names;

  private final int fieldCount;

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
    fieldCount = 0;
    bounds = NO_BOUNDS;
  }

  public EventCopy(Event event) {
    reject = null;
    place = event.place();
    breaker = event.breaker();
    timing = event.timing();
    header = event.header();
    textLength = event.end() - event.start();
    fieldCount = event.fields().size();
    int count = fieldCount + event.containers().size();
    names = count == 0 ? NO_NAMES : new String[count];
    bounds = count == 0 ? NO_BOUNDS : new int[2 * count];
    data =
        new byte
            [locate(
                event,
                event.containers(),
                fieldCount,
                locate(event, event.fields(), 0, textLength))];
    System.arraycopy(event.bytes(), event.start(), data, 0, textLength);
    copyValues(event.fields(), 0);
    copyValues(event.containers(), fieldCount);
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
      names[first + i] = fields.name(i);
      bounds[2 * (first + i)] = start;
      bounds[2 * (first + i) + 1] = end;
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

  private EventCopy(Place place, DataInputView in) throws IOException {
    reject = null;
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
    fieldCount = in.readInt();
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
  }

  public static EventCopy of(StreamEvent<?> event) {
    return event.copy;
  }

  /** The event as a user sees it, with the record in which it begins. */
  public <T> StreamEvent<T> in(T record) {
    return new StreamEvent<>(record, this);
  }

  static EventCopy read(DataInputView in) throws IOException {
    Place place = new Place(readString(in), in.readLong(), in.readLong());
    return in.readBoolean()
        ? new EventCopy(
            new Reject(readString(in), Reason.valueOf(readString(in)), readString(in), place))
        : new EventCopy(place, in);
  }

  /** Savepoints hold this layout: a change needs a new version in {@link StreamEventSerializer}. */
  void write(DataOutputView out) throws IOException {
    writeString(place.source(), out);
    out.writeLong(place.line());
    out.writeLong(place.offset());
    out.writeBoolean(reject != null);
    if (reject != null) {
      writeString(reject.text(), out);
      writeString(reject.reason().name(), out);
      writeString(reject.detail(), out);
      return;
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
    out.writeInt(fieldCount);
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
    if (reject != null) {
      sink.reject(reject);
      return;
    }
    view.set(data, 0, textLength, place.line(), place.offset());
    view.setOrigin(place.source(), breaker);
    view.setTiming(timing);
    view.setHeader(header);
    for (int i = 0; i < names.length; i++) {
      (i < fieldCount ? view.fields() : view.containers()).add(names[i], data, start(i), end(i));
    }
    sink.event(view);
  }

  String text() {
    return reject != null ? reject.text() : new String(data, 0, textLength, UTF_8);
  }

  Map<String, List<String>> fields() {
    Map<String, List<String>> fields = new LinkedHashMap<>();
    for (int i = 0; i < fieldCount; i++) {
      fields
          .computeIfAbsent(names[i], name -> new ArrayList<>())
          .add(new String(data, start(i), end(i) - start(i), UTF_8));
    }
    return fields;
  }

  private int start(int value) {
    return bounds[2 * value];
  }

  private int end(int value) {
    return bounds[2 * value + 1];
  }
}
