package io.github.flinkgrok.parse.plan;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.parse.Check;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * The {@code fields.<column>.*} options of one column.
 *
 * @param sources empty for the field of the column's name
 * @param formats empty for {@code auto}
 */
@Internal
public record ColumnOptions(
    List<String> sources,
    List<String> formats,
    @Nullable String nullIf,
    @Nullable String defaultValue,
    boolean required,
    @Nullable Check check,
    boolean nullOnError,
    boolean unquote,
    boolean keepOnReject)
    implements Serializable {
  static final ColumnOptions NONE =
      new ColumnOptions(List.of(), List.of(), null, null, false, null, false, false, false);

  /** Whether any is set that says how text becomes a value. */
  boolean shapesValues() {
    return !formats.isEmpty()
        || nullIf != null
        || defaultValue != null
        || check != null
        || nullOnError
        || unquote;
  }

  /** The same inside a ROW that is kept on a reject. */
  ColumnOptions keptOnReject() {
    return new ColumnOptions(
        sources, formats, nullIf, defaultValue, required, check, nullOnError, unquote, true);
  }

  ColumnOptions rejectingBadValues() {
    return new ColumnOptions(
        sources, formats, nullIf, defaultValue, required, check, false, unquote, keepOnReject);
  }

  /** Matches the names in the options' keys to columns: exactly, or else in another letter case. */
  static Map<String, ColumnOptions> byColumn(Map<String, ColumnOptions> written, RowType columns) {
    List<String> paths = paths(columns, "").toList();
    Map<String, ColumnOptions> byColumn = new HashMap<>();
    written.forEach(
        (name, options) -> {
          String keys = quote("grok.fields." + name + ".*");
          List<String> meant =
              paths.contains(name)
                  ? List.of(name)
                  : paths.stream().filter(name::equalsIgnoreCase).toList();
          if (meant.size() != 1) {
            throw new SpecException(
                "The options %s name no column. The nearest is %s."
                    .formatted(keys, quote(String.join("", Messages.nearest(name, paths, 1)))));
          }
          if (byColumn.put(meant.get(0), options) != null) {
            throw new SpecException(
                "The options %s and others spell the column %s in two ways: choose one."
                    .formatted(keys, quote(meant.get(0))));
          }
        });
    return byColumn;
  }

  static Stream<String> paths(RowType row, String prefix) {
    return row.getFields().stream()
        .flatMap(
            field -> {
              String path = prefix + field.getName();
              return field.getType() instanceof RowType inner
                  ? Stream.concat(Stream.of(path), paths(inner, path + "."))
                  : Stream.of(path);
            });
  }
}
