package io.github.flinkgrok.parse.plan;

import java.util.Collection;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** What the user of a spec wants its rows to be, and what it does with them. Immutable. */
@Internal
public final class Binding {
  /**
   * The fields that the caller adds to each event, such as an earlier extraction's.
   *
   * @param open whether it may add others too, whose names are only known at run time
   * @param sourceIsText whether it makes the field that {@code source} names the event's text
   * @param fromPath whether they are from a file's path, so that a scalar takes them before a
   *     step's value
   */
  public record Given(List<String> names, boolean open, boolean sourceIsText, boolean fromPath) {
    static final Given NOTHING = new Given(List.of(), false, false);

    public Given(List<String> names, boolean open, boolean sourceIsText) {
      this(names, open, sourceIsText, false);
    }
  }

  final @Nullable RowType declared;
  final List<RowType.RowField> more;
  final RowTimeSources rowTime;
  final boolean rejectsReceived;
  final Given given;

  private Binding(
      @Nullable RowType declared,
      List<RowType.RowField> more,
      RowTimeSources rowTime,
      boolean rejectsReceived,
      Given given) {
    this.declared = declared;
    this.more = more;
    this.rowTime = rowTime;
    this.rejectsReceived = rejectsReceived;
    this.given = given;
  }

  public static Binding declared(RowType columns) {
    return new Binding(columns, List.of(), RowTimeSources.NONE, false, Given.NOTHING);
  }

  /** A column for each field of the expressions. */
  public static Binding derived() {
    return derivedAnd(List.of());
  }

  /** The same, and more columns. One of a derived column's name takes its place. */
  public static Binding derivedAnd(List<RowType.RowField> more) {
    return new Binding(null, List.copyOf(more), RowTimeSources.NONE, false, Given.NOTHING);
  }

  /** Names the time columns that a watermark is on. */
  public Binding withRowTimeFrom(List<String> columns) {
    return with(RowTimeSources.of(columns));
  }

  public Binding with(RowTimeSources watermarked) {
    return new Binding(declared, more, watermarked, rejectsReceived, given);
  }

  /** Says that a reject gives a row even without a column for it. */
  public Binding withRejectsReceived() {
    return new Binding(declared, more, rowTime, true, given);
  }

  /** Names the fields that the caller adds to each event from its file's path. */
  public Binding withGivenFields(Collection<String> fields) {
    return with(new Given(List.copyOf(fields), false, false, true));
  }

  public Binding with(Given fields) {
    return new Binding(declared, more, rowTime, rejectsReceived, fields);
  }
}
