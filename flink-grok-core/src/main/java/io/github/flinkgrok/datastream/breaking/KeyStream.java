package io.github.flinkgrok.datastream.breaking;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.datastream.EventCopy;
import io.github.flinkgrok.datastream.OperatorFactory;
import io.github.flinkgrok.datastream.SavedKey;
import io.github.flinkgrok.datastream.StreamEvent;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Reject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** The bytes of one active key on their way through a breaker, with the records they came in. */
final class KeyStream<T> implements EventSink {
  private static final byte[] LINE_END = {'\n'};

  /** After this much of a container's other stream, one counts as silent. A batch has no clock. */
  private static final long QUIET_BYTES = 4 << 20;

  /** What the streams of one subtask share. */
  record Context<T>(
      BreakerPool breakers,
      SilenceClock clock,
      HeldWatermark watermark,
      Output<StreamRecord<StreamEvent<T>>> output) {}

  final Object key;
  private final String source;
  private final Context<T> context;

  /** By offset. Never without the last one, in which a reject of the stream's end has its place. */
  private final List<Arrival<T>> arrivals = new ArrayList<>();

  /** How many of the arrivals are known to be older than the flush timeout. */
  private int timedOut;

  private @Nullable Breaker breaker;

  /** The breaker's state, while the pool has the breaker. */
  private byte @Nullable [] saved;

  private long hold = HeldWatermark.NONE;
  private long lastTick;
  private boolean changed;

  KeyStream(Object key, @Nullable SavedKey<T> restored, Context<T> context) throws IOException {
    this.key = key;
    this.context = context;
    source = key.toString();
    lastTick = context.clock.now();
    if (restored != null) {
      saved = restored.breaker();
      arrivals.addAll(restored.arrivals());
      settle(breaker());
    }
  }

  /**
   * @param isLine whether the bytes end a line, even without a line end
   */
  void feed(T record, long timestamp, byte[] bytes, boolean isLine) throws IOException {
    Breaker cutter = breaker();
    lastTick = context.clock.now();
    changed = true;
    arrivals.add(
        new Arrival<>(record, cutter.offset(), timestamp, context.watermark.input(), lastTick));
    cutter.feed(bytes, 0, bytes.length, this);
    if (isLine && (bytes.length == 0 || bytes[bytes.length - 1] != '\n')) {
      cutter.feed(LINE_END, 0, 1, this);
    }
    flushQuietStreams(cutter);
    settle(cutter);
  }

  /**
   * A container's last event on stderr must not wait, with every record since, for as long as its
   * stdout keeps the key from falling silent.
   */
  private void flushQuietStreams(Breaker cutter) {
    long quietBefore = cutter.offset() - QUIET_BYTES;
    while (context.clock.isTimedOut(arrivals.get(timedOut).tick())) {
      timedOut++;
    }
    cutter.flushQuietStreams(Math.max(quietBefore, arrivals.get(timedOut).offset()), this);
  }

  boolean isSilent() {
    return context.clock.isTimedOut(lastTick);
  }

  /**
   * Emits what is pending, and ends this object's use.
   *
   * @return what the key's next bytes cannot be read without; null if there is nothing
   */
  @Nullable SavedKey<T> retire() throws IOException {
    Breaker cutter = breaker();
    cutter.flush(this);
    byte[] state = cutter.save();
    Probe unfinished = new Probe();
    cutter.finish(unfinished);
    release(cutter);
    if (unfinished.any) {
      return new SavedKey<>(state, List.of(arrivals.get(arrivals.size() - 1)), true);
    }
    return context.breakers.startMatters() ? new SavedKey<>(state, List.of(), true) : null;
  }

  /** Ends the key's input, and this object's use. */
  void finish() throws IOException {
    Breaker cutter = breaker();
    cutter.finish(this);
    release(cutter);
  }

  /** The state, if it has changed since the last call; else null. */
  @Nullable SavedKey<T> saveChanges() {
    if (!changed) {
      return null;
    }
    changed = false;
    byte[] state = breaker == null ? Objects.requireNonNull(saved) : breaker.save();
    return new SavedKey<>(state, List.copyOf(arrivals), false);
  }

  @Override
  public void event(Event event) {
    emit(new EventCopy(event));
  }

  @Override
  public void reject(Reject reject) {
    emit(new EventCopy(reject));
  }

  private void emit(EventCopy copy) {
    Arrival<T> first = arrivals.get(arrivalAt(copy.place.offset()));
    StreamEvent<T> event = copy.in(first.record());
    context.output.collect(OperatorFactory.Operator.stamped(event, first.timestamp()));
  }

  private Breaker breaker() throws IOException {
    if (breaker == null) {
      breaker = context.breakers.lend(source, saved);
      saved = null;
    }
    return breaker;
  }

  /** Lets go of the records, the watermark and the breaker, as far as what is pending allows. */
  private void settle(Breaker cutter) {
    long pending = cutter.pendingOffset();
    int first = arrivalAt(pending);
    if (first > 0) {
      arrivals.subList(0, first).clear();
      timedOut = Math.max(0, timedOut - first);
    }
    hold(pending < cutter.offset() ? arrivals.get(0).watermark() : HeldWatermark.NONE);
    if (context.breakers.wantsBack(cutter)) {
      saved = cutter.save();
      context.breakers.takeBack(cutter);
      breaker = null;
    }
  }

  private void release(Breaker cutter) {
    context.breakers.takeBack(cutter);
    hold(HeldWatermark.NONE);
  }

  private void hold(long watermark) {
    context.watermark.move(hold, watermark);
    hold = watermark;
  }

  /** The index of the record that holds a byte. */
  private int arrivalAt(long offset) {
    int low = 0;
    for (int high = arrivals.size() - 1; low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (arrivals.get(middle).offset() <= offset) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  /** Notes whether the input stands within something, such as a character or a JSON document. */
  private static final class Probe implements EventSink {
    boolean any;

    @Override
    public void event(Event event) {
      any = true;
    }

    @Override
    public void reject(Reject reject) {
      any = true;
    }
  }
}
