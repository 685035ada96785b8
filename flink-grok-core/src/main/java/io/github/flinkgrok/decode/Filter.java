package io.github.flinkgrok.decode;

import java.util.function.Function;

/** A stage that rewrites text for the next, and is that stage's {@link Origin}. */
abstract class Filter implements Stage, Origin {
  /** The most input to rewrite at once, which bounds the copy and the marks. */
  static final int SLICE_BYTES = 16 * 1024;

  /** Rewritten text that the next stage has yet to get. It is empty between calls. */
  final Bytes out = new Bytes();

  /** From the next stage's positions to this one's. */
  final Marks marks = new Marks(1);

  /** This stage's position. */
  long taken;

  private final Origin origin;
  private final Stage next;
  private long given;

  Filter(Origin origin, Function<Origin, Stage> next) {
    this.origin = origin;
    this.next = next.apply(this);
  }

  /** The next stage's position for the next byte that is added to {@link #out}. */
  final long outPosition() {
    return given + out.length();
  }

  final void giveOut() {
    give(out.array(), 0, out.length());
    out.clear();
  }

  final void give(byte[] bytes, int start, int end) {
    if (start < end) {
      next.accept(bytes, start, end);
      given += end - start;
    }
    marks.forgetBefore(Math.min(next.held(), given));
  }

  @Override
  public void flush(boolean last) {
    next.flush(last);
  }

  @Override
  public long held() {
    long held = next.held();
    return held == NOTHING ? NOTHING : marks.get(held);
  }

  @Override
  public void state(StageState state) {
    taken = state.number(taken);
    given = state.number(given);
    marks.state(state);
    next.state(state);
  }

  @Override
  public final long offset(long position) {
    return origin.offset(marks.get(position));
  }

  @Override
  public final long line(long position, long linesBefore) {
    return origin.line(marks.get(position), linesBefore);
  }
}
