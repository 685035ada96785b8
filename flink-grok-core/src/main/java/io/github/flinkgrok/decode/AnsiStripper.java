package io.github.flinkgrok.decode;

import java.util.function.Function;

/**
 * Removes a terminal's escape sequences (ECMA-48): colours and cursor moves ({@code ESC [ ... m}),
 * titles and links ({@code ESC ] ... BEL}), and charset choices ({@code ESC ( B}). What only begins
 * like one stays, so a stray ESC swallows no text.
 */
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
        int escape = Scan.indexOf(bytes, i, limit, ESC);
        out.add(bytes, i, escape);
        i = escape;
        if (escape < limit) {
          sequence.add(bytes[i++]);
        }
      } else {
        switch (step(bytes[i])) {
          case CONTINUES -> sequence.add(bytes[i++]);
          case FAILS -> keepSequence();
          case COMPLETES -> {
            sequence.clear();
            // The next byte keeps the code's offset, so a coloured line starts where the line does.
            marks.put(outPosition() + 1, base + ++i + 1);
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

  private void keepSequence() {
    out.add(sequence.array(), 0, sequence.length());
    sequence.clear();
  }

  @Override
  public void flush(boolean last) {
    keepSequence();
    giveOut();
    super.flush(last);
  }

  @Override
  public long held() {
    return Math.min(super.held(), sequence.isEmpty() ? NOTHING : marks.get(outPosition()));
  }

  @Override
  public void state(State state) {
    state.bytes(sequence);
    super.state(state);
  }
}
