package io.github.flinkgrok.decode;

import java.util.Arrays;
import org.apache.flink.annotation.Internal;

/** A map from positions to numbers, stored as the points where it stops being linear. */
@Internal
public final class Marks {
  private long[] positions = new long[1];
  private long[] values = new long[1];
  private int slope;
  private int first;
  private int last;

  /** Between marks, the number grows by {@code slope} for each position. */
  public Marks(int slope) {
    this.slope = slope;
  }

  void setSlope(int slope) {
    this.slope = slope;
  }

  /** Maps {@code position}, which is not before the last one put, to {@code value}. */
  public void put(long position, long value) {
    if (value == from(last, position)) {
      return;
    }
    if (position != positions[last]) {
      makeRoom();
      positions[++last] = position;
    }
    values[last] = value;
  }

  public long get(long position) {
    return from(markAt(position), position);
  }

  public void forgetBefore(long position) {
    first = markAt(position);
  }

  public void state(StageState state) {
    int more = state.count(last - first);
    System.arraycopy(positions, first, positions, 0, last - first + 1);
    System.arraycopy(values, first, values, 0, last - first + 1);
    first = 0;
    last = more;
    if (last >= positions.length) {
      resize(last + 1);
    }
    for (int i = 0; i <= last; i++) {
      long position = i == 0 ? 0 : positions[i - 1];
      long value = i == 0 ? 0 : values[i - 1];
      positions[i] = position + state.number(positions[i] - position);
      values[i] = value + state.number(values[i] - value);
    }
  }

  private long from(int mark, long position) {
    return values[mark] + (position - positions[mark]) * slope;
  }

  private int markAt(long position) {
    if (position >= positions[last]) {
      return last;
    }
    int found = Arrays.binarySearch(positions, first, last, position);
    return found >= 0 ? found : Math.max(first, -found - 2);
  }

  private void makeRoom() {
    if (last + 1 < positions.length) {
      return;
    }
    if (first * 2 <= last) {
      resize(positions.length * 2);
      return;
    }
    System.arraycopy(positions, first, positions, 0, last - first + 1);
    System.arraycopy(values, first, values, 0, last - first + 1);
    last -= first;
    first = 0;
  }

  private void resize(int size) {
    positions = Arrays.copyOf(positions, size);
    values = Arrays.copyOf(values, size);
  }
}
