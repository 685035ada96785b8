package io.github.flinkgrok.parse.extract;

import io.github.flinkgrok.parse.convert.ByteText;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Reads the text that some fields have in the current event. Values that are absent or equal to
 * {@code null-if} are left out, and the rest are joined with a space.
 */
@Internal
public final class TextCursor {
  private final FieldTable table;
  private final Field[] fields;

  private final @Nullable ByteText nullIf;

  /** For each field, where the search for its next value starts. */
  private final int[] positions;

  private byte[] joined = {};
  private int parts;

  public byte[] bytes = {};
  public int start;
  public int end;

  public TextCursor(FieldTable table, Field[] fields, @Nullable String nullIf) {

    this.table = table;
    this.fields = fields;
    this.nullIf = ByteText.ofNullable(nullIf);
    positions = new int[fields.length];
  }

  /**
   * Moves to the first value kept. Returns false for NULL.
   *
   * @param asText whether a JSON array counts as one value, its text
   */
  public boolean first(boolean asText) {
    parts = 0;
    for (Field field : fields) {
      take(table.scalar(table.resolve(field), asText));
    }
    return parts > 0;
  }

  /** Moves before the values of the fields and their numbered repeats, and counts them. */
  public int rewind() {
    int most = 0;
    for (int i = 0; i < fields.length; i++) {
      Field field = table.resolve(fields[i]);
      int count = 0;
      for (int at = table.nextKept(field, 0); at >= 0; at = table.nextKept(field, at + 1)) {
        count++;
      }
      most = Math.max(most, count);
      positions[i] = 0;
    }
    return most;
  }

  /** Moves to the next of those values. Returns false for NULL. */
  public boolean next() {
    parts = 0;
    for (int i = 0; i < fields.length; i++) {
      int index = table.nextKept(table.resolve(fields[i]), positions[i]);
      positions[i] = index == FieldTable.NONE ? table.size() : index + 1;
      take(index);
    }
    return parts > 0;
  }

  /** Moves to a text that is not the event's. */
  public void set(byte[] text, int from, int to) {
    if (bytes != text) {
      bytes = text;
    }
    start = from;
    end = to;
  }

  private void take(int index) {
    if (index == FieldTable.NONE) {
      return;
    }
    FieldTable.Entry value = table.entry(index);
    if (nullIf != null && nullIf.is(value.bytes, value.start, value.end)) {
      return;
    }
    if (parts++ == 0) {
      set(value.bytes, value.start, value.end);
    } else {
      append(value);
    }
  }

  private void append(FieldTable.Entry value) {
    int before = end - start;
    int length = before + 1 + value.end - value.start;
    if (length > joined.length) {
      joined = new byte[Math.max(length, 2 * joined.length)];
    }
    System.arraycopy(bytes, start, joined, 0, before);
    joined[before] = ' ';
    System.arraycopy(value.bytes, value.start, joined, before + 1, value.end - value.start);
    set(joined, 0, length);
  }
}
