package io.github.flinkgrok.breaker.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.event.Fields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The fields of the objects around a JSON array, which each of its elements gets. */
final class ParentFields {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Field(int depth, String name, byte[] value) {}

  private final List<Field> fields = new ArrayList<>();
  private long size;

  /** Keeps a copy, unless the names and values would then be over {@code limit} in all. */
  boolean add(int depth, Fields more, int limit) {
    long added = 0;
    for (int i = 0; i < more.size(); i++) {
      added += 1 + more.name(i).length() + more.end(i) - more.start(i);
    }
    if (size + added > limit) {
      return false;
    }
    for (int i = 0; i < more.size(); i++) {
      byte[] value =
          more.bytes(i) == Fields.NULL
              ? Fields.NULL
              : Arrays.copyOfRange(more.bytes(i), more.start(i), more.end(i));
      fields.add(new Field(depth, more.name(i), value));
    }
    size += added;
    return true;
  }

  /** Forgets the fields of the object at {@code depth}, which has ended. */
  void leave(int depth) {
    while (!fields.isEmpty() && fields.get(fields.size() - 1).depth >= depth) {
      Field last = fields.remove(fields.size() - 1);
      size -= 1 + last.name.length() + last.value.length;
    }
  }

  void copyTo(Fields target) {
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      target.add(field.name, field.value, 0, field.value.length);
    }
  }

  void state(StageState state) {
    size = state.number(size);
    state.list(
        fields,
        new Field(0, "", new byte[0]),
        field ->
            new Field(state.count(field.depth), state.text(field.name), value(field.value, state)));
  }

  private static byte[] value(byte[] value, StageState state) {
    return state.version() > 1 && state.flag(value == Fields.NULL)
        ? Fields.NULL
        : state.text(new String(value, UTF_8)).getBytes(UTF_8);
  }
}
