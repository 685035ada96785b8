package io.github.flinkgrok.breaker.settings;

import io.github.flinkgrok.event.Timing;
import java.io.Serializable;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * How one stream is cut, and what its events carry.
 *
 * @param label the value of {@code _breaker}
 * @param parser adds fields to each event; null for none
 */
@Internal
public record Rule(
    String label,
    BreakerSettings cut,
    int maxEventBytes,
    List<AddedField> addedFields,
    Timing timing,
    @Nullable EventParser parser)
    implements Serializable {
  public Rule {
    addedFields = List.copyOf(addedFields);
  }

  public Rule(
      String label,
      BreakerSettings cut,
      int maxEventBytes,
      List<AddedField> addedFields,
      Timing timing) {
    this(label, cut, maxEventBytes, addedFields, timing, null);
  }

  /** Whether its events have fields whose names are only known at run time. */
  public boolean givesFields() {
    return cut.givesFields() || !addedFields.isEmpty() || parser != null;
  }

  /** The same for two rules whose stages can take each other's state. */
  public String shape() {
    return cut.type().label() + cut.variant();
  }

  /** A field that every event of the rule gets. */
  public record AddedField(String name, String value) implements Serializable {}
}
