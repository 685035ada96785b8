package io.github.flinkgrok.datastream.types;

import java.io.Serializable;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.flink.types.RowUtils;
import org.jspecify.annotations.Nullable;

/** The named fields of a {@code Row}, POJO or record, and how one is made of their values. */
@Internal
public final class RecordLayout implements Serializable {
  private static final long serialVersionUID = 1L;

  public final List<String> names;
  private final Class<?> type;
  private transient @Nullable Maker maker;

  private interface Maker {
    Object make(@Nullable Object[] values) throws ReflectiveOperationException;
  }

  private RecordLayout(Class<?> type, List<String> names) {
    this.type = type;
    this.names = List.copyOf(names);
  }

  public static RecordLayout row(List<String> names) {
    return new RecordLayout(Row.class, names);
  }

  public static RecordLayout of(Class<?> type) {
    return new RecordLayout(type, fields(type).stream().map(Field::getName).toList());
  }

  /** Whether a class is a user's record or POJO, which Flink and we can create. */
  public static boolean fits(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        && !Modifier.isAbstract(type.getModifiers())
        && type.getModule().isOpen(type.getPackageName())
        && !fields(type).isEmpty()
        && (type.isRecord()
            || Arrays.stream(type.getConstructors())
                .anyMatch(each -> each.getParameterCount() == 0));
  }

  /** As declared, a superclass's first. */
  public static List<Field> fields(Class<?> type) {
    Stream<Field> inherited =
        Stream.ofNullable(type.getSuperclass()).flatMap(parent -> fields(parent).stream());
    Stream<Field> own =
        type.isRecord()
            ? Arrays.stream(type.getRecordComponents())
                .map(each -> TypeExtractor.getDeclaredField(type, each.getName()))
            : Arrays.stream(type.getDeclaredFields());
    return Stream.concat(inherited, own)
        .filter(each -> (each.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
        .filter(each -> !each.isSynthetic())
        .toList();
  }

  /** Flink's own analysis of a class would leave dates, lists and maps to Kryo. */
  public TypeInformation<?> info(List<TypeInformation<?>> fields) {
    if (type == Row.class) {
      return Types.ROW_NAMED(
          names.toArray(String[]::new), fields.toArray(TypeInformation<?>[]::new));
    }
    Map<String, TypeInformation<?>> byName = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      byName.put(names.get(i), fields.get(i));
    }
    return Types.POJO(type, byName);
  }

  /** May keep the array. */
  public Object build(@Nullable Object[] values) {
    try {
      if (maker == null) {
        maker = type == Row.class ? rowMaker() : type.isRecord() ? recordMaker() : pojoMaker();
      }
      return maker.make(values);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot create a " + type.getName() + ".", e);
    }
  }

  private Maker rowMaker() {
    LinkedHashMap<String, Integer> positions = new LinkedHashMap<>();
    names.forEach(name -> positions.put(name, positions.size()));
    return values -> RowUtils.createRowWithNamedPositions(RowKind.INSERT, values, positions);
  }

  private Maker recordMaker() throws NoSuchMethodException {
    Class<?>[] components = fields(type).stream().map(Field::getType).toArray(Class<?>[]::new);
    return type.getConstructor(components)::newInstance;
  }

  private Maker pojoMaker() throws NoSuchMethodException {
    Constructor<?> constructor = type.getConstructor();
    Field[] fields = fields(type).toArray(Field[]::new);
    AccessibleObject.setAccessible(fields, true);
    return values -> {
      Object pojo = constructor.newInstance();
      for (int i = 0; i < fields.length; i++) {
        fields[i].set(pojo, values[i]);
      }
      return pojo;
    };
  }
}
