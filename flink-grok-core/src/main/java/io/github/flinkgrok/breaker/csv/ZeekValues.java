package io.github.flinkgrok.breaker.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.regex.text.Scan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/**
 * Reads the values of a Zeek log as its header lines describe them: sets and vectors, the marks of
 * empty and unset values, and the escapes {@code \xNN} and {@code \\}.
 */
final class ZeekValues {
  private static final byte[] DEFAULT_EMPTY = "(empty)".getBytes(UTF_8);
  private static final byte[] DEFAULT_UNSET = "-".getBytes(UTF_8);
  private static final Set<String> COLLECTIONS = Set.of("set", "vector", "table");

  private final byte[] nullValue;

  // As the header lines give them; empty until one has.
  private final Bytes setSeparator = new Bytes();
  private final Bytes emptyMark = new Bytes();
  private final Bytes unsetMark = new Bytes();

  /** For each field, whether it is a set or a vector. */
  private final List<Boolean> collections = new ArrayList<>();

  /** The current row's values that had escapes. */
  private final Bytes unescaped = new Bytes();

  /**
   * @param nullValue the option's; unless it is the default, it replaces {@code #unset_field}
   */
  ZeekValues(byte[] nullValue) {
    this.nullValue = nullValue;
  }

  /** Follows a header line, given as its cells. Returns false if it says nothing about values. */
  boolean readHeader(Fields cells) {
    switch (cells.size() < 2 ? "" : cells.text(0)) {
      case "#set_separator" -> copyValue(cells, setSeparator);
      case "#empty_field" -> copyValue(cells, emptyMark);
      case "#unset_field" -> copyValue(cells, unsetMark);
      case "#types" -> {
        forgetTypes();
        for (int i = 1; i < cells.size(); i++) {
          collections.add(COLLECTIONS.contains(cells.text(i).split("\\[", 2)[0]));
        }
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private void copyValue(Fields cells, Bytes target) {
    target.clear();
    unescape(cells.bytes(1), cells.start(1), cells.end(1), target);
  }

  void forgetTypes() {
    collections.clear();
  }

  /** A set is like a JSON array: a value for each element, and its whole text as a container. */
  void addRow(List<String> names, Fields cells, Event event) {
    unescaped.clear();
    for (int i = 0; i < names.size(); i++) {
      byte[] bytes = cells.bytes(i);
      int start = cells.start(i);
      int end = cells.end(i);
      if (i >= collections.size() || !collections.get(i)) {
        add(names.get(i), bytes, start, end, event.fields());
      } else if (start == end || isEmptyMark(bytes, start, end)) {
        event.containers().add(names.get(i), bytes, start, start);
      } else if (!isUnset(bytes, start, end)) {
        event.containers().add(names.get(i), bytes, start, end);
        addElements(names.get(i), bytes, start, end, event.fields());
      }
    }
  }

  private void addElements(String name, byte[] bytes, int start, int end, Fields fields) {
    // Zeek's own reader takes the separator's first byte too.
    int separator = setSeparator.isEmpty() ? ',' : setSeparator.array()[0] & 0x7F;
    for (int from = start, to; from <= end; from = to + 1) {
      to = Scan.until(bytes, from, end, separator);
      if (isUnset(bytes, from, to)) {
        fields.addNull(name);
      } else {
        add(name, bytes, from, to, fields);
      }
    }
  }

  private void add(String name, byte[] bytes, int start, int end, Fields fields) {
    if (isUnset(bytes, start, end)) {
      return;
    }
    if (Scan.until(bytes, start, end, '\\') < end) {
      int from = unescaped.length();
      unescape(bytes, start, end, unescaped);
      // Binary data stays escaped, since a string cannot hold it.
      if (Scan.invalid(unescaped.array(), from, unescaped.length()) == unescaped.length()) {
        fields.add(name, unescaped.array(), from, unescaped.length());
        return;
      }
    }
    fields.add(name, bytes, start, isEmptyMark(bytes, start, end) ? start : end);
  }

  private static void unescape(byte[] bytes, int start, int end, Bytes out) {
    for (int i = start; i < end; i++) {
      if (Scan.startsWith(bytes, i, end - 2, "\\x")
          && HexFormat.isHexDigit(bytes[i + 2])
          && HexFormat.isHexDigit(bytes[i + 3])) {
        out.add(HexFormat.fromHexDigit(bytes[i + 2]) << 4 | HexFormat.fromHexDigit(bytes[i + 3]));
        i += 3;
      } else {
        out.add(bytes[i]);
        i += Scan.startsWith(bytes, i, end, "\\\\") ? 1 : 0;
      }
    }
  }

  private boolean isUnset(byte[] bytes, int start, int end) {
    return Arrays.equals(nullValue, DEFAULT_UNSET)
        ? isMark(bytes, start, end, unsetMark, DEFAULT_UNSET)
        : Arrays.equals(bytes, start, end, nullValue, 0, nullValue.length);
  }

  private boolean isEmptyMark(byte[] bytes, int start, int end) {
    return isMark(bytes, start, end, emptyMark, DEFAULT_EMPTY);
  }

  private static boolean isMark(byte[] bytes, int start, int end, Bytes mark, byte[] byDefault) {
    return mark.isEmpty()
        ? Arrays.equals(bytes, start, end, byDefault, 0, byDefault.length)
        : Arrays.equals(bytes, start, end, mark.array(), 0, mark.length());
  }

  void state(StageState state) {
    state.bytes(setSeparator);
    state.bytes(emptyMark);
    state.bytes(unsetMark);
    state.list(collections, false, state::flag);
  }
}
