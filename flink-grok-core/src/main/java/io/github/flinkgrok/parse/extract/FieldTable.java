package io.github.flinkgrok.parse.extract;

import java.util.Arrays;
import java.util.Objects;
import org.apache.flink.annotation.Internal;

/**
 * The values that an event's fields were set to, in order, as views of bytes. Those of one field
 * are chained. Moving on to the next event costs the same however many fields there are.
 */
@Internal
public final class FieldTable {
  public static final int NONE = Field.NONE;

  private final boolean overwrite;
  private long event;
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
  }

  public FieldTable(boolean overwrite) {
    this.overwrite = overwrite;
  }

  void clear() {
    event++;
    size = 0;
  }

  /** Sets a field from an expression: with {@code overwrite}, in place of what it held. */
  void set(Field field, byte[] bytes, int start, int end, Role role) {
    if (overwrite) {
      field.event = NONE;
      field.containerEvent = NONE;
    }
    add(field, bytes, start, end, role);
  }

  /** Gives a field one more value, such as the next element of a JSON array. */
  void add(Field field, byte[] bytes, int start, int end, Role role) {
    int index = append(field, bytes, start, end, role);
    if (field.event == event) {
      entries[field.last].next = index;
    } else {
      field.event = event;
      field.first = index;
      offerAsStandIn(field);
      offerAsStandIn(field.base);
    }
    field.last = index;
  }

  /** Gives a field the JSON text of the first object or array of its name. */
  void addContainer(Field field, byte[] bytes, int start, int end) {
    if (field.containerEvent != event) {
      field.containerEvent = event;
      field.container = append(field, bytes, start, end, Role.CONTAINER);
      offerAsStandIn(field);
    }
  }

  private int append(Field field, byte[] bytes, int start, int end, Role role) {
    if (size == entries.length) {
      grow(field);
    }
    Entry entry = entries[size];
    // Events mostly repeat the last one's fields and buffer, and storing a reference is not free.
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
    for (Field wanted : field.spellings) {
      if (wanted.standInEvent != event) {
        wanted.standInEvent = event;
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
    return field.event == event;
  }

  /** The field that fills a column in this event: the wanted one, else one of another case. */
  Field resolve(Field wanted) {
    return wanted.standInEvent == event && wanted.event != event && wanted.containerEvent != event
        ? Objects.requireNonNull(wanted.standIn)
        : wanted;
  }

  /** The index of the first value kept of a field, or {@link #NONE}. The others follow it. */
  public int firstKept(Field field) {
    return field.event == event ? field.first : NONE;
  }

  /**
   * The index of what a scalar takes of a field, or {@link #NONE}.
   *
   * @param text whether the scalar is text, which can hold a whole JSON array
   */
  public int scalar(Field field, boolean text) {
    return field.containerEvent == event && (text || field.event != event)
        ? field.container
        : firstKept(field);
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
    for (Field wanted : field.spellings) {
      if (wanted.taken && resolve(wanted) == field) {
        return true;
      }
    }
    for (Field wanted : field.base.spellings) {
      if (wanted.takenWithRepeats && resolve(wanted) == field.base) {
        return true;
      }
    }
    return false;
  }
}
