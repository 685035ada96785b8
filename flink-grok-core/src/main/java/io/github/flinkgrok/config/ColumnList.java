package io.github.flinkgrok.config;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.SpecException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;

/** Columns that are declared in one piece of text, such as {@code status INT, _error STRING}. */
@Internal
public final class ColumnList {
  private static final int DEEPEST = 50;

  /** Flink's tokens, as far as they hide or are a bracket: a quote within a word opens nothing. */
  private static final Pattern TOKEN =
      Pattern.compile("([<(])|([>)])|`[^`]*+`?|'[^']*+'?|\\d++|[^\\p{javaWhitespace}<>(),.]++");

  private ColumnList() {}

  /**
   * Reads {@code ddl}.
   *
   * @throws SpecException if it is no list of names and types
   */
  public static RowType parse(String ddl) {
    if (ddl.isBlank()) {
      throw new SpecException("The list of columns is empty. Write one such as 'status INT'.");
    }
    refuseDeepNesting(ddl);
    try {
      return (RowType)
          LogicalTypeParser.parse("ROW<" + ddl + ">", ColumnList.class.getClassLoader());
    } catch (ValidationException e) {
      throw new SpecException(
          ("Cannot read the columns %s. Write names and types, as in 'status INT, `time` TIME',"
                  + " with backticks around a name that is a keyword or holds a dot.\n%s")
              .formatted(quote(ddl), printable(String.valueOf(e.getMessage()))),
          e);
    }
  }

  /** Flink's parser recurses, and would overflow the stack. */
  private static void refuseDeepNesting(String ddl) {
    int depth = 0;
    for (Matcher token = TOKEN.matcher(ddl); token.find(); ) {
      depth += token.start(1) >= 0 ? 1 : token.start(2) >= 0 ? -1 : 0;
      if (depth > DEEPEST) {
        throw new SpecException(
            "The types of the columns %s are nested more than %s deep, at character %s."
                .formatted(quote(ddl), DEEPEST, token.end()));
      }
    }
  }
}
