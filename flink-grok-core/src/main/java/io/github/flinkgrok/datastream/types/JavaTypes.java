package io.github.flinkgrok.datastream.types;

import io.github.flinkgrok.datastream.types.JavaType.ArrayOf;
import io.github.flinkgrok.datastream.types.JavaType.ListOf;
import io.github.flinkgrok.datastream.types.JavaType.MapOf;
import io.github.flinkgrok.datastream.types.JavaType.Scalar;
import io.github.flinkgrok.datastream.types.JavaType.Struct;
import io.github.flinkgrok.event.SpecException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.BooleanType;
import org.apache.flink.table.types.logical.DateType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.DoubleType;
import org.apache.flink.table.types.logical.FloatType;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.SmallIntType;
import org.apache.flink.table.types.logical.TimeType;
import org.apache.flink.table.types.logical.TimestampType;
import org.apache.flink.table.types.logical.TinyIntType;
import org.apache.flink.table.types.logical.VarBinaryType;
import org.apache.flink.table.types.logical.VarCharType;

/** Pairs column types with Java types, in both directions. */
@Internal
public final class JavaTypes {
  private static final int NANOS = 9;
  private static final int DECIMAL_SCALE = 18;

  /** Each Java class, with the widest column that it can hold. */
  private static final List<Scalar> SCALARS =
      List.of(
          new Scalar(VarCharType.STRING_TYPE, Types.STRING),
          new Scalar(
              new VarBinaryType(VarBinaryType.MAX_LENGTH), Types.PRIMITIVE_ARRAY(Types.BYTE)),
          new Scalar(new BooleanType(), Types.BOOLEAN),
          new Scalar(new TinyIntType(), Types.BYTE),
          new Scalar(new SmallIntType(), Types.SHORT),
          new Scalar(new IntType(), Types.INT),
          new Scalar(new BigIntType(), Types.LONG),
          new Scalar(new FloatType(), Types.FLOAT),
          new Scalar(new DoubleType(), Types.DOUBLE),
          new Scalar(new DecimalType(DecimalType.MAX_PRECISION, DECIMAL_SCALE), Types.BIG_DEC),
          new Scalar(new DateType(), Types.LOCAL_DATE),
          new Scalar(new TimeType(3), Types.LOCAL_TIME),
          new Scalar(new TimestampType(NANOS), Types.LOCAL_DATE_TIME),
          new Scalar(new LocalZonedTimestampType(NANOS), Types.INSTANT));

  private JavaTypes() {}

  /** What a {@code Row} holds for a column; empty if no such type is free of Kryo. */
  public static Optional<JavaType> of(LogicalType type) {
    if (type instanceof ArrayType array) {
      return of(array.getElementType()).map(each -> new ArrayOf(each, each.info().getTypeClass()));
    }
    if (type instanceof MapType map) {
      return of(map.getKeyType())
          .flatMap(key -> of(map.getValueType()).map(value -> new MapOf(key, value)));
    }
    if (type instanceof RowType row) {
      List<JavaType> fields =
          row.getChildren().stream().flatMap(each -> of(each).stream()).toList();
      return fields.size() < row.getFieldCount()
          ? Optional.empty()
          : Optional.of(new Struct(RecordLayout.row(row.getFieldNames()), fields));
    }
    LogicalTypeRoot heldAs =
        switch (type.getTypeRoot()) {
          case CHAR -> LogicalTypeRoot.VARCHAR;
          case BINARY -> LogicalTypeRoot.VARBINARY;
          case INTERVAL_DAY_TIME -> LogicalTypeRoot.BIGINT;
          case INTERVAL_YEAR_MONTH -> LogicalTypeRoot.INTEGER;
          default -> type.getTypeRoot();
        };
    return SCALARS.stream()
        .filter(each -> each.logical().is(heldAs))
        .findFirst()
        .map(each -> new Scalar(type, each.info()));
  }

  public static boolean isScalar(Class<?> type) {
    return scalar(type).isPresent();
  }

  /**
   * The column that fills a field of a user's class.
   *
   * @param around the classes that the field lies in
   * @throws SpecException if there is none
   */
  public static JavaType of(Field field, List<Class<?>> around) {
    return of(field.getGenericType(), field, around);
  }

  private static JavaType of(Type type, Field field, List<Class<?>> around) {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      if (generic.getRawType().equals(List.class)) {
        return new ListOf(of(arguments[0], field, around));
      }
      if (generic.getRawType().equals(Map.class)) {
        return new MapOf(of(arguments[0], field, around), of(arguments[1], field, around));
      }
    } else if (type instanceof Class<?> plain) {
      Optional<Scalar> scalar = scalar(plain);
      if (scalar.isPresent()) {
        return new Scalar(scalar.get().logical().copy(!plain.isPrimitive()), scalar.get().info());
      }
      if (plain.isArray()) {
        return new ArrayOf(of(plain.getComponentType(), field, around), plain.getComponentType());
      }
      if (RecordLayout.fits(plain) && !around.contains(plain)) {
        List<Class<?>> within = Stream.concat(around.stream(), Stream.of(plain)).toList();
        return new Struct(
            RecordLayout.of(plain),
            RecordLayout.fields(plain).stream().map(each -> of(each, within)).toList());
      }
    }
    throw new SpecException(
        ("No column can fill the field '%s' of %s, which holds %s. Use %s, a primitive, an array or"
                + " List of them, or a public POJO or record that does not contain itself.")
            .formatted(
                field.getName(),
                field.getDeclaringClass().getName(),
                type.getTypeName(),
                SCALARS.stream()
                    .map(each -> each.info().getTypeClass().getSimpleName())
                    .collect(Collectors.joining(", "))));
  }

  private static Optional<Scalar> scalar(Class<?> type) {
    Class<?> boxed = MethodType.methodType(type).wrap().returnType();
    return SCALARS.stream().filter(each -> each.info().getTypeClass() == boxed).findFirst();
  }
}
