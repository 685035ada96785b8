package io.github.flinkgrok.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.apache.flink.annotation.Internal;

/**
 * One event: a view of valid UTF-8 bytes, with its place and the fields that its breaker found.
 *
 * <p>The object and its bytes are reused, so a receiver copies what it keeps.
 */
@Internal
public final class Event {
  private final Fields fields = new Fields();
  private final Fields containers = new Fields();
  private final Fields envelopeFields = new Fields();
  private final Fields envelopeContainers = new Fields();
  private int runtimeTime = -1;
  private byte[] bytes = new byte[0];
  private int start;
  private int end;
  private String source = "";
  private long line = Place.UNKNOWN;
  private long offset = Place.UNKNOWN;
  private String breaker = "none";
  private Timing timing = Timing.UNSET;
  private List<String> header = List.of();

  /** Points this view at the next event, which has no fields yet. */
  public void set(byte[] bytes, int start, int end, long line, long offset) {
    // Most events share the last one's buffer, so this avoids the GC write barrier.
    if (this.bytes != bytes) {
      this.bytes = bytes;
    }
    this.start = start;
    this.end = end;
    this.line = line;
    this.offset = offset;
    fields.clear();
    containers.clear();
    envelopeFields.clear();
    envelopeContainers.clear();
    runtimeTime = -1;
  }

  /** Replaces the place, and keeps the text and the fields. */
  public void setPlace(long line, long offset) {
    this.line = line;
    this.offset = offset;
  }

  /** Replaces the text, and keeps the place and the fields. */
  public void setText(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.start = start;
    this.end = end;
  }

  /** Names the file or stream, and the breaker, of the events that follow. */
  @SuppressWarnings("ReferenceEquality") // Only avoids the write barrier.
  public void setOrigin(String source, String breaker) {
    if (this.source != source || this.breaker != breaker) {
      this.source = source;
      this.breaker = breaker;
    }
  }

  @SuppressWarnings("ReferenceEquality") // Only avoids the write barrier.
  public void setTiming(Timing timing) {
    if (this.timing != timing) {
      this.timing = timing;
    }
  }

  /** Gives the events that follow a {@link #header}, which must not change afterwards. */
  @SuppressWarnings("ReferenceEquality") // Only avoids the write barrier.
  public void setHeader(List<String> header) {
    if (this.header != header) {
      this.header = header;
    }
  }

  public byte[] bytes() {
    return bytes;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  public Fields fields() {
    return fields;
  }

  /**
   * The JSON text of each object and array, whose parts are among the {@link #fields}. It is for a
   * scalar column of that name, and is no field of its own.
   */
  public Fields containers() {
    return containers;
  }

  /**
   * The fields of the envelope around the event's first line: a shipper's keys, or a container
   * runtime's {@code time} and {@code stream}.
   */
  public Fields envelopeFields() {
    return envelopeFields;
  }

  /** As {@link #containers}, for the {@link #envelopeFields}. */
  public Fields envelopeContainers() {
    return envelopeContainers;
  }

  /** The index of a container runtime's time among the {@link #envelopeFields}, or -1. */
  public int runtimeTime() {
    return runtimeTime;
  }

  public void setRuntimeTime(int index) {
    runtimeTime = index;
  }

  /** The names in the header above a row, also of fields that it lacks; else empty. */
  public List<String> header() {
    return header;
  }

  /** The breaker's settings for {@code _time}: the same object for all events of one rule. */
  public Timing timing() {
    return timing;
  }

  public long offset() {
    return offset;
  }

  /** The breaker, or the {@code ruleset:rule}, that cut this event. */
  public String breaker() {
    return breaker;
  }

  public String text() {
    return new String(bytes, start, end - start, UTF_8);
  }

  public Place place() {
    return new Place(source, line, offset);
  }

  public Reject reject(Reason reason, String detail) {
    return new Reject(text(), reason, detail, place());
  }
}
