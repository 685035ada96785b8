package io.github.flinkgrok.parse.extract;

import io.github.flinkgrok.parse.convert.ByteText;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** A name that values are set under. It outlives events, so a name is examined only once. */
@Internal
public final class Field {
  static final int NONE = -1;

  public final ByteText name;

  /** The name, for comparing with other names. */
  final String path;

  /** The field {@code city} for {@code city[1]}; otherwise this one. */
  Field base = this;

  /** Whether {@code map-fields} lets it into {@code _fields}. */
  public final boolean mapped;

  /** The fields that columns ask for, whose names differ from this one in letter case only. */
  Field[] wantedInOtherCase = {};

  /** Whether a column has exactly its name. Then no column in another letter case takes it. */
  public boolean hasOwnColumn;

  /** Whether this parser looks at its values. If not, they need not be extracted. */
  public boolean read;

  /** Whether a column takes this field's values, or those of every field with this base. */
  public boolean taken;

  public boolean takenWithRepeats;

  /** Whether it is from a file's path, so that a scalar keeps its first value. */
  boolean fromPath;

  // Its entries in the table. They count only if the stage that last set them is of the current
  // event.
  long stage = NONE;
  public int first;
  int last;

  /** The first value of the last stage that set it. */
  int scalar;

  long containerStage = NONE;
  int container;

  // The same for the field of another letter case that the event has.
  long standInStage = NONE;
  @Nullable Field standIn;

  public Field(String name, boolean mapped) {
    this.name = new ByteText(name);
    this.path = name;
    this.mapped = mapped;
  }
}
