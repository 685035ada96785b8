package io.github.flinkgrok.breaker;

import io.github.flinkgrok.event.Timing;
import java.io.Serializable;
import java.util.List;

/**
 * How one stream is cut, and what its events carry.
 *
 * @param label the value of {@code _breaker}
 */
public record Rule(
    String label, Cut cut, int maxEventBytes, List<AddedField> addedFields, Timing timing)
    implements Serializable {
  public Rule {
    addedFields = List.copyOf(addedFields);
  }

  /** The same for two rules whose stages can take each other's state. */
  String shape() {
    return cut.type().label() + cut.variant();
  }

  /** A field that every event of the rule gets. */
  public record AddedField(String name, String value) implements Serializable {}
}
