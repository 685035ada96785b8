package io.github.flinkgrok.decode;

import io.github.flinkgrok.regex.text.Scan;
import java.util.function.Function;
import org.apache.flink.annotation.Internal;

/** Turns CRLF and CR into LF. */
@Internal
public final class LineEnds extends Filter {
  private boolean afterCr;

  public LineEnds(Origin origin, Function<Origin, Stage> next) {
    super(origin, next);
  }

  @Override
  public void accept(byte[] bytes, int start, int end) {
    long base = taken - start;
    int i = start;
    while (i < end) {
      if (afterCr && bytes[i] == '\n') {
        marks.put(outPosition(), base + ++i);
      }
      int cr = Scan.until(bytes, i, end, '\r');
      afterCr = cr < end;
      if (!afterCr || cr - i > SLICE_BYTES) {
        giveOut();
        give(bytes, i, cr);
      } else {
        out.add(bytes, i, cr);
      }
      if (afterCr) {
        out.add('\n');
      }
      i = cr + 1;
      if (out.length() > SLICE_BYTES) {
        giveOut();
      }
    }
    if (!out.isEmpty()) {
      giveOut();
    }
    taken = base + end;
  }

  @Override
  public void state(StageState state) {
    afterCr = state.flag(afterCr);
    super.state(state);
  }
}
