package io.github.flinkgrok.datastream.parsing;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.datastream.types.JavaType;
import io.github.flinkgrok.datastream.types.JavaTypes;
import io.github.flinkgrok.datastream.types.RecordLayout;
import io.github.flinkgrok.event.SpecException;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.CompositeType;
import org.apache.flink.api.java.tuple.Tuple;
import org.apache.flink.api.java.typeutils.ListTypeInfo;
import org.apache.flink.api.java.typeutils.MapTypeInfo;
import org.apache.flink.api.java.typeutils.PojoField;
import org.apache.flink.api.java.typeutils.PojoTypeInfo;
import org.apache.flink.api.java.typeutils.RowTypeInfo;
import org.apache.flink.api.java.typeutils.TupleTypeInfo;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.DataTypeQueryable;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * A field of the input's records, which a row can keep or an expression read.
 *
 * @param info null for a table's column that has no type without Kryo
 * @param position in a {@code Row} or tuple
 * @param member in a POJO or record
 */
record InputField(
    String name, @Nullable TypeInformation<?> info, int position, @Nullable PojoField member)
    implements Serializable {
  static final String FIELDS = "_fields";

  /** The fields of a {@code Row}, tuple, POJO or record; none for any other type. */
  static List<InputField> allOf(TypeInformation<?> type) {
    List<InputField> fields = new ArrayList<>();
    if (type instanceof PojoTypeInfo<?> pojo) {
      for (Field declared : RecordLayout.fields(pojo.getTypeClass())) {
        int index = pojo.getFieldIndex(declared.getName());
        if (index >= 0) {
          PojoField member = pojo.getPojoFieldAt(index);
          member.getField().setAccessible(true);
          fields.add(
              new InputField(declared.getName(), member.getTypeInformation(), index, member));
        }
      }
    } else if (type instanceof RowTypeInfo || type instanceof TupleTypeInfo) {
      CompositeType<?> composite = (CompositeType<?>) type;
      for (String name : composite.getFieldNames()) {
        fields.add(new InputField(name, composite.getTypeAt(fields.size()), fields.size(), null));
      }
    } else if (type instanceof DataTypeQueryable table && type.getTypeClass() == Row.class) {
      List<DataType> columns = DataType.getFieldDataTypes(table.getDataType());
      for (String name : DataType.getFieldNames(table.getDataType())) {
        fields.add(new InputField(name, infoOf(columns.get(fields.size())), fields.size(), null));
      }
    }
    return List.copyOf(fields);
  }

  private static @Nullable TypeInformation<?> infoOf(DataType column) {
    return JavaTypes.of(column.getLogicalType())
        .<TypeInformation<?>>map(JavaType::info)
        .filter(info -> info.getTypeClass() == column.getConversionClass())
        .orElse(null);
  }

  TypeInformation<?> keptType() {
    if (info == null) {
      throw new SpecException(
          "The input's column %s has a type that a Row cannot keep. Cast it, or name the others in keep()."
              .formatted(quote(name)));
    }
    return info;
  }

  /** The type of an array's or list's elements; else the field's own. */
  private @Nullable Class<?> valueClass() {
    if (info instanceof ListTypeInfo<?> list) {
      return list.getElementTypeInfo().getTypeClass();
    }
    Class<?> own = info == null ? null : info.getTypeClass();
    return own != null && own.isArray() && own != byte[].class ? own.getComponentType() : own;
  }

  /** Whether its values can be given to the parser as text, and be read back unchanged. */
  boolean hasText() {
    Class<?> value = valueClass();
    return value != null && value != byte[].class && JavaTypes.isScalar(value);
  }

  boolean isString() {
    return info != null && info.getTypeClass() == String.class;
  }

  boolean holdsStrings() {
    return valueClass() == String.class;
  }

  /** Whether it is the {@code _fields} of an earlier extraction. */
  boolean isFieldsMap() {
    return name.equals(FIELDS) && info instanceof MapTypeInfo;
  }

  boolean isFieldsMapOfArrays() {
    return name.equals(FIELDS)
        && info instanceof MapTypeInfo<?, ?> map
        && !map.getValueTypeInfo().equals(Types.STRING);
  }

  @Nullable Object get(Object record) {
    if (member != null) {
      try {
        return member.getField().get(record);
      } catch (IllegalAccessException e) {
        throw new IllegalStateException("Cannot read the field " + name + ".", e);
      }
    }
    if (record instanceof Row row) {
      return row.getFieldNames(false) == null ? row.getField(position) : row.getField(name);
    }
    return ((Tuple) record).getField(position);
  }

  /** Gives the text of a value, or of each of its elements. */
  static void eachText(@Nullable Object value, Consumer<String> receiver) {
    if (value instanceof List<?> list) {
      list.forEach(element -> eachText(element, receiver));
    } else if (value != null && value.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(value); i++) {
        eachText(Array.get(value, i), receiver);
      }
    } else if (value != null) {
      receiver.accept(value.toString());
    }
  }
}
