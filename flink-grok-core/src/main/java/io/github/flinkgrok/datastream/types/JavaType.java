package io.github.flinkgrok.datastream.types;

import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** How the values of a column are held in Java, with a type that needs no Kryo. */
@Internal
public sealed interface JavaType extends Serializable {
  LogicalType logical();

  TypeInformation<?> info();

  /** The type of a container's part. */
  default JavaType part(int index) {
    throw new IllegalStateException(logical() + " has no parts");
  }

  /** Makes a container of its parts, and may keep the array. */
  default Object build(@Nullable Object[] parts) {
    throw new IllegalStateException(logical() + " has no parts");
  }

  record Scalar(LogicalType logical, TypeInformation<?> info) implements JavaType {}

  record ArrayOf(JavaType element, Class<?> component) implements JavaType {
    @Override
    public LogicalType logical() {
      return new ArrayType(element.logical());
    }

    @Override
    public TypeInformation<?> info() {
      return component.isPrimitive()
          ? Types.PRIMITIVE_ARRAY(element.info())
          : Types.OBJECT_ARRAY(element.info());
    }

    @Override
    public JavaType part(int index) {
      return element;
    }

    @Override
    public Object build(@Nullable Object[] parts) {
      Object array = Array.newInstance(component, parts.length);
      for (int i = 0; i < parts.length; i++) {
        Array.set(array, i, parts[i]);
      }
      return array;
    }
  }

  record ListOf(JavaType element) implements JavaType {
    /** Of Flink's serializers for elements, only that of strings takes null. */
    @Override
    public LogicalType logical() {
      return new ArrayType(element.logical().copy(element.info().equals(Types.STRING)));
    }

    @Override
    public TypeInformation<?> info() {
      return Types.LIST(element.info());
    }

    @Override
    public JavaType part(int index) {
      return element;
    }

    @Override
    public Object build(@Nullable Object[] parts) {
      return new ArrayList<>(Arrays.asList(parts));
    }
  }

  /** Its parts are all the keys, then all the values. */
  record MapOf(JavaType key, JavaType value) implements JavaType {
    @Override
    public LogicalType logical() {
      return new MapType(key.logical(), value.logical());
    }

    @Override
    public TypeInformation<?> info() {
      return Types.MAP(key.info(), value.info());
    }

    @Override
    public JavaType part(int index) {
      return value;
    }

    @Override
    public Object build(@Nullable Object[] parts) {
      Map<Object, Object> map = new LinkedHashMap<>();
      int size = parts.length / 2;
      for (int i = 0; i < size; i++) {
        map.put(parts[i], parts[size + i]);
      }
      return map;
    }
  }

  /** A {@code Row}, a POJO or a record. */
  record Struct(RecordLayout layout, List<JavaType> fields) implements JavaType {
    @Override
    public LogicalType logical() {
      return RowType.of(
          fields.stream().map(JavaType::logical).toArray(LogicalType[]::new),
          layout.names.toArray(String[]::new));
    }

    @Override
    public TypeInformation<?> info() {
      return layout.info(fields.stream().<TypeInformation<?>>map(JavaType::info).toList());
    }

    @Override
    public JavaType part(int index) {
      return fields.get(index);
    }

    @Override
    public Object build(@Nullable Object[] parts) {
      return layout.build(parts);
    }
  }
}
