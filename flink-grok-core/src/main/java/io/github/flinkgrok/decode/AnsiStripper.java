package io.github.flinkgrok.decode;

import io.github.flinkgrok.regex.text.Scan;
import java.util.function.Function;
import org.apache.flink.annotation.Internal;

/**
 * Removes a terminal's escape sequences (ECMA-48): colours and cursor moves ({@code ESC [ ... m}),
 * titles and links ({@code ESC ] ... BEL}), and charset choices ({@code ESC ( B}). What only begins
 * like one stays, so a stray ESC swallows no text.
 */
@Internal
public final class AnsiStripper extends Filter {
  private static final int ESC = 0x1B;
  private static final int BEL = 0x07;
  private static final int LONGEST_SEQUENCE = 4096;

  private enum Step {
    CONTINUES,
    COMPLETES,
    FAILS
  }

  private final Bytes sequence = new Bytes();

  public AnsiStripper(Origin origin, Function<Origin, Stage> next) {
    super(origin, next);
  }

  @Override
  public void accept(byte[] bytes, int start, int end) {
    long base = taken - start;
    int i = start;
    while (i < end) {
      if (sequence.isEmpty()) {
        int limit = i + Math.min(end - i, SLICE_BYTES);
        int escape = Scan.until(bytes, i, limit, ESC);
        keep(bytes, i, escape, base + i);
        i = escape;
        if (escape < limit) {
          sequence.add(bytes[i++]);
        }
      } else {
        switch (step(bytes[i])) {
          case CONTINUES -> sequence.add(bytes[i++]);
          case FAILS -> keepSequence(base + i);
          case COMPLETES -> {
            sequence.clear();
            i++;
          }
        }
      }
      if (out.length() >= SLICE_BYTES) {
        giveOut();
      }
    }
    giveOut();
    taken = base + end;
  }

  private Step step(byte next) {
    int length = sequence.length();
    if (length == LONGEST_SEQUENCE || next == '\n' || next == '\r') {
      return Step.FAILS;
    }
    if (length == 1) {
      return next == '[' || next == ']' || next == '(' || next == ')' ? Step.CONTINUES : Step.FAILS;
    }
    if (sequence.array()[1] == ']') {
      boolean ends = next == BEL || (next == '\\' && sequence.array()[length - 1] == ESC);
      return ends ? Step.COMPLETES : Step.CONTINUES;
    }
    if (sequence.array()[1] == '[' && next >= '0' && next <= '?') {
      return Step.CONTINUES;
    }
    return next >= '0' && next <= '~' ? Step.COMPLETES : Step.FAILS;
  }

  private void keep(byte[] bytes, int start, int end, long position) {
    if (start < end) {
      // The byte gets the offset of the codes before it, so a line's offset includes its colour.
      marks.put(outPosition() + 1, position + 1);
      out.add(bytes, start, end);
    }
  }

  private void keepSequence(long endPosition) {
    keep(sequence.array(), 0, sequence.length(), endPosition - sequence.length());
    sequence.clear();
  }

  @Override
  public void flush(boolean last) {
    keepSequence(taken);
    marks.put(outPosition(), taken);
    giveOut();
    super.flush(last);
  }

  @Override
  public long held() {
    long next = marks.get(outPosition());
    return Math.min(super.held(), next < taken ? next : NOTHING);
  }

  @Override
  public void state(StageState state) {
    state.bytes(sequence);
    super.state(state);
  }
}
