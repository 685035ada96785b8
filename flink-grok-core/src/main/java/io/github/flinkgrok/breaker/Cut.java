package io.github.flinkgrok.breaker;

import io.github.flinkgrok.time.TimeFormat;
import java.io.Serializable;
import java.util.List;
import org.apache.commons.io.FilenameUtils;

/** A type of breaker with its settings. */
public sealed interface Cut extends Serializable {
  BreakerType type();

  default boolean givesFields() {
    return type() == BreakerType.JSON;
  }

  /** Names the settings that change what saved state means. */
  default String variant() {
    return "";
  }

  /** A type that has no settings: none, line, indented, stack-trace or json. */
  record Plain(BreakerType type) implements Cut {}

  /** A line starts an event if a time begins in its first {@code scanBytes}. */
  record Timestamp(TimeFormat format, int scanBytes) implements Cut {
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
   * @param parentFields globs on the top-level keys that every element gets; the first that fits
   *     decides, and one that begins with {@code !} leaves the key out
   */
  record JsonArray(
      BreakerType type, String arrayField, boolean extractAll, List<String> parentFields)
      implements Cut {
    public static final JsonArray AZURE_VNET_FLOW =
        new JsonArray(
            BreakerType.AZURE_VNET_FLOW,
            "records.flowRecords.flows.flowGroups.flowTuples",
            true,
            List.of());

    public JsonArray {
      parentFields = List.copyOf(parentFields);
    }

    @Override
    public boolean givesFields() {
      return extractAll || !parentFields.isEmpty();
    }

    @Override
    public String variant() {
      return arrayField.isEmpty() ? "" : " at " + arrayField;
    }

    /** Whether the elements get this field of an object around them. */
    boolean copies(String key, boolean topLevel, boolean container) {
      if (type == BreakerType.AZURE_VNET_FLOW) {
        return !topLevel && !container;
      }
      for (String glob : parentFields) {
        boolean leaves = glob.startsWith("!");
        if (FilenameUtils.wildcardMatch(key, glob.substring(leaves ? 1 : 0))) {
          return topLevel && !leaves;
        }
      }
      return false;
    }
  }

  /**
   * Each row is an event. The three characters are ASCII.
   *
   * @param delimiter 0 for the comma, semicolon, tab or bar that the header has most of
   * @param escape the same as {@code quote} where quotes are doubled
   * @param columnNames the fields of input that has no header; else empty
   */
  record Csv(char delimiter, char quote, char escape, List<String> columnNames) implements Cut {
    public Csv {
      columnNames = List.copyOf(columnNames);
    }

    @Override
    public BreakerType type() {
      return BreakerType.CSV;
    }

    @Override
    public boolean givesFields() {
      return true;
    }

    boolean hasEscape() {
      return escape != quote;
    }
  }
}
