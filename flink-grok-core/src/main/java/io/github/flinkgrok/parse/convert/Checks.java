package io.github.flinkgrok.parse.convert;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import io.github.flinkgrok.parse.Check;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;

/** Applies a {@link Check} to a value before it is converted to the column's wider type. */
@Internal
public final class Checks {
  private static final String UUID_SHAPE = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  private static final int UUID_DIGITS = 32;

  private Checks() {}

  public static String narrowestType(Check check) {
    return switch (check) {
      case UUID, JSON -> "STRING";
      case UINT8 -> "SMALLINT";
      case UINT16 -> "INT";
      case UINT32 -> "BIGINT";
      case UINT64 -> "DECIMAL(20)";
    };
  }

  /** Whether the type can hold this kind of value. */
  public static boolean fits(Check check, LogicalType type) {
    if (unsignedBits(check) == 0) {
      return type.is(LogicalTypeFamily.CHARACTER_STRING);
    }
    if (type instanceof DecimalType decimal) {
      return decimal.getPrecision() - decimal.getScale() >= largest(check).length();
    }
    return IntegerConversion.bits(type.getTypeRoot()) > unsignedBits(check);
  }

  /** A conversion that checks the text and hands it on. */
  static Conversion before(Check check, Conversion next) {
    return switch (check) {
      case UUID -> uuid(next);
      case JSON -> json(next);
      default -> unsigned(check, next);
    };
  }

  private static int unsignedBits(Check check) {
    return switch (check) {
      case UUID, JSON -> 0;
      case UINT8 -> 8;
      case UINT16 -> 16;
      case UINT32 -> 32;
      case UINT64 -> 64;
    };
  }

  private static Conversion uuid(Conversion next) {
    byte[] canonical = UUID_SHAPE.getBytes(US_ASCII);
    return (bytes, start, end, sink) ->
        copyUuid(bytes, start, end, canonical)
            ? next.write(canonical, 0, canonical.length, sink)
            : "it is not a UUID";
  }

  private static boolean copyUuid(byte[] bytes, int start, int end, byte[] canonical) {
    boolean dashed = end - start == canonical.length;
    if (!dashed && end - start != UUID_DIGITS) {
      return false;
    }
    for (int at = start, i = 0; i < canonical.length; i++) {
      if (UUID_SHAPE.charAt(i) != '-') {
        if (!HexFormat.isHexDigit(bytes[at])) {
          return false;
        }
        canonical[i] = (byte) (bytes[at++] | 0x20);
      } else if (dashed && bytes[at++] != '-') {
        return false;
      }
    }
    return true;
  }

  private static Conversion json(Conversion next) {
    // With detection off, NUL bytes are an error instead of a sign of UTF-16.
    JsonFactory factory =
        JsonFactory.builder().disable(JsonFactory.Feature.CHARSET_DETECTION).build();
    return (bytes, start, end, sink) -> {
      try (JsonParser json = factory.createParser(bytes, start, end - start)) {
        json.nextToken();
        json.skipChildren();
        if (json.nextToken() != null) {
          return "it is more than one JSON value";
        }
      } catch (IOException e) {
        return "it is not JSON";
      }
      return next.write(bytes, start, end, sink);
    };
  }

  private static Conversion unsigned(Check check, Conversion next) {
    byte[] largest = largest(check).getBytes(US_ASCII);
    String fault = "it is not a whole number from 0 to " + largest(check);
    return (bytes, start, end, sink) ->
        isAtMost(largest, bytes, start, end) ? next.write(bytes, start, end, sink) : fault;
  }

  private static boolean isAtMost(byte[] largest, byte[] bytes, int start, int end) {
    int first = bytes[start] == '+' ? start + 1 : start;
    while (first < end && bytes[first] == '0') {
      first++;
    }
    for (int at = first; at < end; at++) {
      if (bytes[at] < '0' || bytes[at] > '9') {
        return false;
      }
    }
    return end - first == largest.length
        ? Arrays.compare(bytes, first, end, largest, 0, largest.length) <= 0
        : end - first < largest.length;
  }

  private static String largest(Check check) {
    return Long.toUnsignedString(-1L >>> (Long.SIZE - unsignedBits(check)));
  }
}
