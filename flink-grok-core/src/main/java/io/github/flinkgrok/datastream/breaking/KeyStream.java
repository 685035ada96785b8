package io.github.flinkgrok.datastream.breaking;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.datastream.SavedKey;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Reject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Feeds one active key's bytes to a breaker, and keeps the records of the pending text. */
final class KeyStream<T> implements EventSink {

  /** Batch mode has no clock, so stdout is also flushed after this much stderr, and vice versa. */
  private static final long QUIET_BYTES = 4 << 20;

  /** What the streams of one subtask share. */
  record Context<T>(
      BreakerPool breakers, SilenceClock clock, HeldWatermark watermark, KeyedEventSink<T> sink) {}

  final Object key;

  private final String source;
  private final Context<T> context;

  /**
   * By offset. The last one always stays, because a reject at the end of the input needs a record.
   */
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
      releaseUnneeded(breaker());
    }
  }

  /**
   * @param isLine whether the bytes end a line, even without a line end
   */
  void feed(T record, long timestamp, byte[] bytes, boolean isLine) throws IOException {
    Breaker lent = breaker();
    lastTick = context.clock.now();
    changed = true;
    arrivals.add(
        new Arrival<>(record, lent.offset(), timestamp, context.watermark.input(), lastTick));
    if (isLine) {
      lent.feedLine(bytes, 0, bytes.length, this);
    } else {
      lent.feed(bytes, 0, bytes.length, this);
    }
    flushQuietStreams(lent);
    releaseUnneeded(lent);
  }

  /**
   * A busy stdout keeps the key active. Without this, the last event on stderr would stay pending,
   * and keep every later record in memory.
   */
  private void flushQuietStreams(Breaker lent) {
    long quietBefore = lent.offset() - QUIET_BYTES;
    while (context.clock.isTimedOut(arrivals.get(timedOut).tick())) {
      timedOut++;
    }
    lent.flushQuietStreams(Math.max(quietBefore, arrivals.get(timedOut).offset()), this);
  }

  boolean isSilent() {
    return context.clock.isTimedOut(lastTick);
  }

  /**
   * Emits what is pending, and ends this object's use.
   *
   * @return the state that is needed to read the key's next bytes, such as a CSV header; or null
   */
  @Nullable SavedKey<T> retire() throws IOException {
    Breaker lent = breaker();
    lent.flush(this);
    byte[] state = lent.save();
    Probe unfinished = new Probe();
    lent.finish(unfinished);
    release(lent);
    if (unfinished.any) {
      return new SavedKey<>(state, List.of(arrivals.get(arrivals.size() - 1)), true);
    }
    return context.breakers.dependsOnStart() ? new SavedKey<>(state, List.of(), true) : null;
  }

  /** Ends the key's input, and this object's use. */
  void finish() throws IOException {
    Breaker lent = breaker();
    lent.finish(this);
    release(lent);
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
    context.sink.event(key, event, arrivals.get(arrivalAt(event.offset())));
  }

  @Override
  public void reject(Reject reject) {
    context.sink.reject(key, reject, null, arrivals.get(arrivalAt(reject.place().offset())));
  }

  @Override
  public void rejectInEnvelope(Reject reject, Event known) {
    context.sink.reject(key, reject, known, arrivals.get(arrivalAt(reject.place().offset())));
  }

  private Breaker breaker() throws IOException {
    if (breaker == null) {
      breaker = context.breakers.lend(source, saved);
      saved = null;
    }
    return breaker;
  }

  /** Releases the records, the watermark hold and the breaker, unless pending text needs them. */
  private void releaseUnneeded(Breaker lent) {
    long pending = lent.pendingOffset();
    int first = arrivalAt(pending);
    if (first > 0) {
      arrivals.subList(0, first).clear();
      timedOut = Math.max(0, timedOut - first);
    }
    hold(pending < lent.offset() ? arrivals.get(0).watermark() : HeldWatermark.NONE);
    if (context.breakers.shouldReclaim(lent)) {
      saved = lent.save();
      context.breakers.takeBack(lent);
      breaker = null;
    }
  }

  private void release(Breaker lent) {
    context.breakers.takeBack(lent);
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

  /** Detects that the input stopped in the middle of a character or a JSON document. */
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
