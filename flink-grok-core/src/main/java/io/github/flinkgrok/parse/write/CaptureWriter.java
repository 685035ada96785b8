package io.github.flinkgrok.parse.write;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.parse.convert.ByteText;
import io.github.flinkgrok.parse.convert.ColumnSink;
import io.github.flinkgrok.parse.convert.Conversion;
import io.github.flinkgrok.parse.extract.Fault;
import io.github.flinkgrok.parse.extract.SoleMatch;
import io.github.flinkgrok.parse.plan.Column;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes a scalar straight from a capture of the {@link SoleMatch}, as most columns can be. */
final class CaptureWriter extends ValueWriter {
  private final SoleMatch match;
  private final @Nullable ByteText nullIf;

  /** The field's capture in each expression that has one. */
  private final @Nullable Capture[] captures;

  CaptureWriter(
      Column.Value column, Conversion conversion, SoleMatch match, Consumer<Fault> onWarning) {
    super(column, conversion, onWarning);
    this.match = match;
    nullIf = ByteText.ofNullable(column.nullIf());
    String field = column.sources().get(0).field();
    captures =
        match.expressions().stream()
            .map(each -> each.captures().get(field))
            .toArray(Capture[]::new);
  }

  @Override
  public @Nullable Fault write(Event event, ColumnSink sink) {
    int slot = slot();
    return slot < 0
        ? writeAbsent(sink)
        : writeValue(match.bytes, match.offsets[slot], match.offsets[slot + 1], sink);
  }

  @Override
  public boolean isNull() {
    int slot = slot();
    return !hasDefault()
        && (slot < 0 || !isValue(match.bytes, match.offsets[slot], match.offsets[slot + 1]));
  }

  @Override
  public ColumnWriter withFastPath() {
    int[] slots =
        Arrays.stream(captures)
            .mapToInt(capture -> capture == null ? -1 : 2 * capture.onlyGroup())
            .toArray();
    return takesAnyText
        ? new Text(this, match, slots, nullIf)
        : new Typed(this, match, slots, nullIf, conversion);
  }

  /** Where the text's start is among the offsets; negative if it is absent or means NULL. */
  private int slot() {
    Capture capture = captures[match.expression];
    int slot = capture == null ? -1 : 2 * capture.group(match.offsets);
    return slot >= 0 && match.hasText(slot, nullIf) ? slot : -1;
  }

  // These two write the usual value of a field with one group, and leave all else to the general
  // writer. They are records because the JIT takes only a record's fields for constants.

  @SuppressWarnings("ArrayRecordComponent") // It is never compared or changed.
  private record Text(
      CaptureWriter general, SoleMatch match, int[] slots, @Nullable ByteText nullIf)
      implements ColumnWriter {
    @Override
    public @Nullable Fault write(Event event, ColumnSink sink) {
      int slot = slots[match.expression];
      if (slot < 0) {
        return general.write(event, sink);
      }
      if (!match.hasText(slot, nullIf)) {
        return general.writeAbsent(sink);
      }
      sink.writeString(match.bytes, match.offsets[slot], match.offsets[slot + 1]);
      return null;
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // It is never compared or changed.
  private record Typed(
      CaptureWriter general,
      SoleMatch match,
      int[] slots,
      @Nullable ByteText nullIf,
      Conversion conversion)
      implements ColumnWriter {
    @Override
    public @Nullable Fault write(Event event, ColumnSink sink) {
      int slot = slots[match.expression];
      if (slot < 0) {
        return general.write(event, sink);
      }
      if (!match.hasText(slot, nullIf)) {
        return general.writeAbsent(sink);
      }
      byte[] bytes = match.bytes;
      int start = match.offsets[slot];
      int end = match.offsets[slot + 1];
      return isTrimmed(bytes, start, end) && conversion.write(bytes, start, end, sink) == null
          ? null
          : general.write(event, sink);
    }
  }
}
