package io.github.flinkgrok.breaker.settings;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.event.NumberedNames;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.time.TimeFormat;
import java.io.Serializable;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** A type of breaker with its settings. */
@Internal
public sealed interface BreakerSettings extends Serializable {
  BreakerType type();

  default boolean givesFields() {
    return type() == BreakerType.JSON;
  }

  /** Names the settings that change what saved state means. */
  default String variant() {
    return "";
  }

  /** A type that has no settings: none, line, indented, stack-trace or json. */
  record Plain(BreakerType type) implements BreakerSettings {}

  /** Each match ends an event, and is dropped. */
  record Regex(ExpressionSpec regex) implements BreakerSettings {
    private static final Pattern NAMES_CR =
        Pattern.compile("\r|(?<!\\\\)(?:\\\\\\\\)*+\\\\(r|(x|x\\{0*|u00)0?[dD]|015|cM)");

    @Override
    public BreakerType type() {
      return BreakerType.REGEX;
    }

    @Override
    public String variant() {
      return seesCr() ? " with CR" : "";
    }

    /** A regex that names CR sees line ends as they are; to any other, each is LF. */
    public boolean seesCr() {
      return NAMES_CR.matcher(regex.source()).find();
    }
  }

  /** A line that begins with a match starts an event. */
  record StartsWith(ExpressionSpec prefix) implements BreakerSettings {
    @Override
    public BreakerType type() {
      return BreakerType.STARTS_WITH;
    }
  }

  /**
   * Header lines name the fields of the rows after them.
   *
   * @param fieldsLine a regex whose first group holds the names
   * @param delimiter null for tabs or, in a line without any, spaces
   */
  record Header(
      ExpressionSpec headerLine,
      ExpressionSpec fieldsLine,
      @Nullable ExpressionSpec delimiter,
      String nullValue,
      boolean cleanFields)
      implements BreakerSettings {
    @Override
    public BreakerType type() {
      return BreakerType.HEADER;
    }

    @Override
    public boolean givesFields() {
      return true;
    }
  }

  /**
   * A line starts an event if a time begins within {@code scanBytes} of its start, or its anchor.
   */
  record Timestamp(TimeFormat format, @Nullable ExpressionSpec anchor, int scanBytes)
      implements BreakerSettings {
    @Override
    public BreakerType type() {
      return BreakerType.TIMESTAMP;
    }
  }

  /**
   * Each element of an array is an event.
   *
   * @param arrayField the array's dotted name; empty for the root
   * @param extractAll whether an element's keys are fields
   * @param timeField a key that is a field even so; may be empty
   * @param parentFields globs on the top-level keys that every element gets; the first that fits
   *     decides, and one that begins with {@code !} leaves the key out
   */
  record JsonArray(
      BreakerType type,
      String arrayField,
      boolean extractAll,
      String timeField,
      List<String> parentFields)
      implements BreakerSettings {
    public static final JsonArray AZURE_VNET_FLOW =
        new JsonArray(
            BreakerType.AZURE_VNET_FLOW,
            "records.flowRecords.flows.flowGroups.flowTuples",
            true,
            "",
            List.of());

    public JsonArray {
      parentFields = List.copyOf(parentFields);
    }

    @Override
    public boolean givesFields() {
      return extractAll || !timeField.isEmpty() || !parentFields.isEmpty();
    }

    @Override
    public String variant() {
      return arrayField.isEmpty() ? "" : " at " + arrayField;
    }
  }

  /**
   * Each row is an event. The three characters are ASCII.
   *
   * @param delimiter 0 for the comma, semicolon, tab or bar that the header has most of
   * @param escape the same as {@code quote} where quotes are doubled
   * @param columnNames the fields of input that has no header; else empty
   */
  record Csv(char delimiter, char quote, char escape, List<String> columnNames)
      implements BreakerSettings {
    public Csv {
      columnNames = NumberedNames.distinct(columnNames);
    }

    @Override
    public BreakerType type() {
      return BreakerType.CSV;
    }

    @Override
    public boolean givesFields() {
      return true;
    }

    public boolean hasEscape() {
      return escape != quote;
    }
  }
}
