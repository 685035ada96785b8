package io.github.flinkgrok.parse.parsers;

import io.github.flinkgrok.grok.TokenType;
import java.io.Serializable;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** A parser and its options. Immutable, and checked when it is built. */
@Internal
public interface ParserSettings extends Serializable {
  /** The fields that are known before any text is read, in order. */
  List<String> knownFields();

  /** Whether the text can name further fields. */
  boolean setsOtherFields();

  /** Whether some text could set this field. */
  default boolean maySet(String field) {
    return setsOtherFields() || knownFields().contains(field);
  }

  /** The type of a known field in a derived column, or null for text. */
  default @Nullable TokenType typeOf(String knownField) {
    return null;
  }

  /** A new parser, for one thread. */
  FieldParser newParser();
}
