package io.github.flinkgrok.parse.extract;

import io.github.flinkgrok.parse.convert.ByteText;
import io.github.flinkgrok.parse.plan.Column;
import io.github.flinkgrok.parse.plan.FieldRef;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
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
  private final @Nullable Unquoter unquoter;

  /** For each field, where the search for its next value starts. */
  private final int[] positions;

  private byte[] joined = {};
  private int parts;

  public byte[] bytes = {};
  public int start;
  public int end;

  /** Why the current text could not be unquoted, in which case it is left as written; else null. */
  public @Nullable String problem;

  private TextCursor(
      Workspace workspace,
      List<FieldRef> sources,
      @Nullable String nullIf,
      @Nullable Unquoter unquoter) {
    table = workspace.table();
    fields = sources.stream().map(workspace::read).toArray(Field[]::new);
    this.nullIf = ByteText.ofNullable(nullIf);
    this.unquoter = unquoter;
    positions = new int[fields.length];
  }

  public static TextCursor of(
      Workspace workspace, List<FieldRef> sources, @Nullable String nullIf) {
    return new TextCursor(workspace, sources, nullIf, null);
  }

  public static TextCursor of(Workspace workspace, Column.Value column) {
    boolean binary = column.scalarType().is(LogicalTypeFamily.BINARY_STRING);
    return new TextCursor(
        workspace,
        column.sources(),
        column.nullIf(),
        column.options().unquote() ? new Unquoter(binary) : null);
  }

  /** Its one field, if the text is that field's value as it is; else null. */
  public @Nullable Field onlyField() {
    return fields.length == 1 && unquoter == null ? fields[0] : null;
  }

  /**
   * Moves to the first value kept. Returns false for NULL.
   *
   * @param asText whether a JSON array counts as one value, its text
   */
  public boolean first(boolean asText) {
    startText();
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
    startText();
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

  private void startText() {
    parts = 0;
    if (unquoter != null) {
      unquoter.clear();
      problem = null;
    }
  }

  private void take(int index) {
    if (index == FieldTable.NONE || table.entry(index).isNull(nullIf)) {
      return;
    }
    FieldTable.Entry value = table.entry(index);
    if (unquoter != null && value.role != FieldTable.Role.CONTAINER) {
      String wrong = unquoter.unquote(value.bytes, value.start, value.end);
      if (wrong == null) {
        if (nullIf == null || !nullIf.is(unquoter.bytes(), unquoter.start, unquoter.end)) {
          take(unquoter.bytes(), unquoter.start, unquoter.end);
        }
        return;
      }
      problem = wrong;
    }
    take(value.bytes, value.start, value.end);
  }

  private void take(byte[] text, int from, int to) {

    if (parts++ == 0) {
      set(text, from, to);
    } else {
      append(text, from, to);
    }
  }

  private void append(byte[] text, int from, int to) {
    int before = end - start;
    int length = before + 1 + to - from;
    if (length > joined.length) {
      joined = new byte[Math.max(length, 2 * joined.length)];
    }
    System.arraycopy(bytes, start, joined, 0, before);
    joined[before] = ' ';
    System.arraycopy(text, from, joined, before + 1, to - from);
    set(joined, 0, length);
  }
}
