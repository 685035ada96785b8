package io.github.flinkgrok.parse.plan;

import java.io.Serializable;
import org.apache.flink.annotation.Internal;

/**
 * A field that something reads.
 *
 * @param anyCase whether, in an event without this field, one of another letter case stands in
 */
@Internal
public record FieldRef(String field, boolean anyCase) implements Serializable {
  boolean accepts(String name) {
    return anyCase ? FieldCatalog.fold(field).equals(FieldCatalog.fold(name)) : field.equals(name);
  }
}
