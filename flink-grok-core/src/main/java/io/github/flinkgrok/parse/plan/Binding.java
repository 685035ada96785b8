package io.github.flinkgrok.parse.plan;

import java.util.Collection;
import java.util.List;
import java.util.Map;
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
   */
  public record Given(List<String> names, boolean open, boolean sourceIsText) {
    static final Given NOTHING = new Given(List.of(), false, false);
  }

  /**
   * The columns that a watermark is on, or is computed from; a field of a ROW by its dotted path.
   * Names that are not among the columns, such as those of metadata, are ignored.
   *
   * @param epochTexts what each string column among them holds on the row of a reject
   * @param withoutEpoch those, of any type, that no value is known to suit on the row of a reject
   */
  public record RowTime(
      List<String> columns, Map<String, String> epochTexts, List<String> withoutEpoch) {
    static final RowTime NONE = new RowTime(List.of(), Map.of(), List.of());

    public RowTime {
      columns = List.copyOf(columns);
      epochTexts = Map.copyOf(epochTexts);
      withoutEpoch = List.copyOf(withoutEpoch);
    }
  }

  final @Nullable RowType declared;
  final List<RowType.RowField> more;
  final RowTime rowTime;
  final boolean rejectsReceived;
  final Given given;

  private Binding(
      @Nullable RowType declared,
      List<RowType.RowField> more,
      RowTime rowTime,
      boolean rejectsReceived,
      Given given) {
    this.declared = declared;
    this.more = more;
    this.rowTime = rowTime;
    this.rejectsReceived = rejectsReceived;
    this.given = given;
  }

  public static Binding declared(RowType columns) {
    return new Binding(columns, List.of(), RowTime.NONE, false, Given.NOTHING);
  }

  /** A column for each field of the expressions. */
  public static Binding derived() {
    return derivedAnd(List.of());
  }

  /** The same, and more columns. One of a derived column's name takes its place. */
  public static Binding derivedAnd(List<RowType.RowField> more) {
    return new Binding(null, List.copyOf(more), RowTime.NONE, false, Given.NOTHING);
  }

  /** Names the time columns that a watermark is on. */
  public Binding withRowTimeFrom(List<String> columns) {
    return with(new RowTime(columns, Map.of(), List.of()));
  }

  public Binding with(RowTime watermarked) {
    return new Binding(declared, more, watermarked, rejectsReceived, given);
  }

  /** Says that a reject gives a row even without a column for it. */
  public Binding withRejectsReceived() {
    return new Binding(declared, more, rowTime, true, given);
  }

  /** Names the fields that the caller adds to each event. */
  public Binding withGivenFields(Collection<String> fields) {
    return with(new Given(List.copyOf(fields), false, false));
  }

  public Binding with(Given fields) {
    return new Binding(declared, more, rowTime, rejectsReceived, fields);
  }
}
