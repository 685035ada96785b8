package io.github.flinkgrok.sql;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.parse.plan.Binding;
import io.github.flinkgrok.parse.plan.Plan;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.types.logical.RowType;

/** All that a task needs to turn bytes into the rows of one table or function call. */
@Internal
public record BoundSpec(BreakerSpec breaker, Plan plan) implements Serializable {
  static BoundSpec of(Map<String, String> options, BreakerType defaultBreaker, Binding binding) {
    ResolvedSpec spec = ResolvedSpec.fromOptions(options, defaultBreaker);
    return new BoundSpec(spec.breaker(), spec.bind(binding));
  }

  static BoundSpec ofTable(ResolvedCatalogTable table, BreakerType defaultBreaker) {
    return of(grokOptions(table), defaultBreaker, binding(table));
  }

  public static Map<String, String> grokOptions(ResolvedCatalogTable table) {
    Map<String, String> options = new HashMap<>(table.getOptions());
    options.keySet().removeIf(key -> !key.startsWith("grok."));
    return options;
  }

  /** The physical columns, but for the partition keys, which come from a file's path. */
  public static Binding binding(ResolvedCatalogTable table) {
    RowType physical = (RowType) table.getResolvedSchema().toPhysicalRowDataType().getLogicalType();
    RowType columns =
        new RowType(
            false,
            physical.getFields().stream()
                .filter(column -> !table.getPartitionKeys().contains(column.getName()))
                .toList());
    return Binding.declared(columns).with(RowTimeExpression.sources(table.getResolvedSchema()));
  }

  Breaker newBreaker(String source) {
    return breaker.forFields(plan.wantedFields()).newBreaker(source);
  }
}
