package io.github.flinkgrok.files.pruning;

import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** What a path tells of one column, in all the rows of a file or of a folder. */
@Internal
public sealed interface Known {
  Known NOTHING = new Nothing();

  /** The column may hold anything. */
  record Nothing() implements Known {}

  /**
   * The column holds this value.
   *
   * @param value of a class that {@link FileFilter.Comparison} takes, or null for NULL
   * @param orNull whether some rows may hold NULL instead, as those of rejects do
   */
  record Value(@Nullable Object value, boolean orNull) implements Known {}

  /** The column holds a text that starts with this one. */
  record Prefix(String text) implements Known {}
}
