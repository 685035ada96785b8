package io.github.flinkgrok.parse.extract;

import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.parse.convert.ByteText;
import java.util.Arrays;
import java.util.Objects;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * The values that an event's fields were set to, in order, as views of bytes. Those of one field
 * are chained. Moving on to the next event costs the same however many fields there are.
 *
 * <p>An event passes through stages: the envelope, the breaker, and each step. Stages are numbered
 * on from event to event, and a field records the last one that set it.
 */
@Internal
public final class FieldTable {
  public static final int NONE = Field.NONE;

  /** The current event's first stage. Its values are fallbacks, which any later value replaces. */
  private long firstStage;

  private long stage;
  private final Bytes madeText = new Bytes();
  private int size;
  private Entry[] entries = {};

  public enum Role {
    VALUE,
    /** A value under a second name, such as {@code field_0}, which {@code _fields} omits. */
    ALIAS,
    /** The JSON text of an object or array. It is in no chain. */
    CONTAINER
  }

  /** One value. Entries are reused from event to event. */
  public static final class Entry {
    public Field field;
    public byte[] bytes = {};
    public int start;
    public int end;
    public int next;
    public Role role = Role.VALUE;

    Entry(Field field) {
      this.field = field;
    }

    /** Whether it is a null among the elements of an array, or the text that means NULL. */
    public boolean isNull(@Nullable ByteText nullIf) {
      return bytes == Fields.NULL || (nullIf != null && nullIf.is(bytes, start, end));
    }
  }

  /** Starts the next event, at the stage of fallbacks. */
  void clear() {
    firstStage = ++stage;
    size = 0;
    madeText.clear();
  }

  /**
   * Holds values that are no part of the event's bytes. It is only appended to until the next
   * event.
   */
  Bytes madeText() {
    return madeText;
  }

  void nextStage() {
    stage++;
  }

  /** Sets a field from a step: with {@code overwrite}, in place of what it held. */
  void set(Field field, byte[] bytes, int start, int end, Role role, boolean overwrite) {
    if (overwrite) {
      remove(field);
    }
    add(field, bytes, start, end, role);
  }

  void remove(Field field) {
    field.stage = NONE;
    field.containerStage = NONE;
    field.first = Integer.MAX_VALUE;
  }

  /** Removes a field, its numbered repeats and, if it is a JSON object, the fields of its keys. */
  void removeWithParts(Field field) {
    boolean isContainer = field.containerStage >= firstStage;
    for (int i = 0; i < size; i++) {
      Field other = entries[i].field;
      boolean isKey =
          isContainer
              && other.path.startsWith(field.path)
              && other.path.startsWith(".", field.path.length());
      if (isKey || other.base == field) {
        remove(other);
      }
    }
    remove(field);
  }

  /** Removes what earlier stages gave a field, and keeps what this one did. */
  void removeEarlier(Field field) {
    if (field.stage != stage && field.containerStage != stage) {
      remove(field);
    }
  }

  /** Gives a field one more value, such as the next element of a JSON array. */
  void add(Field field, byte[] bytes, int start, int end, Role role) {
    int index = append(field, bytes, start, end, role);
    boolean isFirst = field.stage <= firstStage;
    if (isFirst) {
      field.first = index;
    } else {
      entries[field.last].next = index;
    }
    field.last = index;
    if (field.stage != stage) {
      field.stage = stage;
      if (isFirst || !field.fromPath) {
        field.scalar = index;
      }
      offerAsStandIn(field);
      offerAsStandIn(field.base);
    }
  }

  /** Gives a field the JSON text of the first object or array of its name in this stage. */
  void addContainer(Field field, byte[] bytes, int start, int end) {
    if (field.containerStage != stage) {
      field.containerStage = stage;
      field.container = append(field, bytes, start, end, Role.CONTAINER);
      offerAsStandIn(field);
    }
  }

  private int append(Field field, byte[] bytes, int start, int end, Role role) {
    if (size == entries.length) {
      grow(field);
    }
    Entry entry = entries[size];
    // Avoids the GC write barrier: most events have the last one's fields and buffer.
    if (entry.field != field) {
      entry.field = field;
    }
    if (entry.bytes != bytes) {
      entry.bytes = bytes;
    }
    if (entry.role != role) {
      entry.role = role;
    }
    entry.start = start;
    entry.end = end;
    entry.next = NONE;
    return size++;
  }

  private void offerAsStandIn(Field field) {
    for (Field wanted : field.wantedInOtherCase) {
      if (wanted.standInStage != stage) {
        wanted.standInStage = stage;
        wanted.standIn = field;
      }
    }
  }

  private void grow(Field placeholder) {
    entries = Arrays.copyOf(entries, Math.max(16, 2 * size));
    for (int i = size; i < entries.length; i++) {
      entries[i] = new Entry(placeholder);
    }
  }

  public int size() {
    return size;
  }

  public Entry entry(int index) {
    return entries[index];
  }

  public boolean has(Field field) {
    return field.stage >= firstStage;
  }

  /** The field that fills a column in this event: the wanted one, else one of another case. */
  public Field resolve(Field wanted) {
    return wanted.standInStage >= firstStage
            && wanted.stage <= firstStage
            && wanted.containerStage < firstStage
        ? Objects.requireNonNull(wanted.standIn)
        : wanted;
  }

  /** The index of the first value kept of a field, or {@link #NONE}. The others follow it. */
  public int firstKept(Field field) {
    return has(field) ? field.first : NONE;
  }

  /**
   * The index of what a scalar takes of a field, or {@link #NONE}: the first value of the last
   * stage that set it.
   *
   * @param text whether the scalar is text, which can hold a whole JSON array
   */
  public int scalar(Field field, boolean text) {
    if (field.containerStage >= firstStage
        && (text ? field.containerStage >= field.stage : field.containerStage > field.stage)) {
      return field.container;
    }
    return has(field) ? field.scalar : NONE;
  }

  /** How many values are chained from an index on. */
  public int countFrom(int first) {
    int count = 0;
    for (int index = first; index != NONE; index = entries[index].next) {
      count++;
    }
    return count;
  }

  /** The first value kept, at or after an index, of a field or its numbered repeats. */
  int nextKept(Field field, int from) {
    for (int index = from; index < size; index++) {
      Field owner = entries[index].field;
      if ((owner == field || owner.base == field)
          && entries[index].role != Role.CONTAINER
          && index >= owner.first) {
        return index;
      }
    }
    return NONE;
  }

  /** Whether a column takes the values of a field in this event. */
  public boolean isTaken(Field field) {
    if (field.taken || field.base.takenWithRepeats) {
      return true;
    }
    for (Field wanted : field.wantedInOtherCase) {
      if (wanted.taken && resolve(wanted) == field) {
        return true;
      }
    }
    for (Field wanted : field.base.wantedInOtherCase) {
      if (wanted.takenWithRepeats && resolve(wanted) == field.base) {
        return true;
      }
    }
    return false;
  }
}
