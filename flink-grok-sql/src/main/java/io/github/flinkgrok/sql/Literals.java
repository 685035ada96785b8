package io.github.flinkgrok.sql;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.config.ColumnList;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.parse.plan.Binding;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.configuration.ConfigurationUtils;
import org.apache.flink.table.types.inference.CallContext;

/** The arguments of one call that are read at planning, by their names. */
record Literals(FunctionSignature signature, CallContext call) {
  String required(String name) {
    return optional(name).orElseThrow(() -> notALiteral(name));
  }

  /** Empty if the argument is left out or NULL. */
  Optional<String> optional(String name) {
    int position = signature.names().indexOf(name);
    if (position >= call.getArgumentDataTypes().size() || call.isArgumentNull(position)) {
      return Optional.empty();
    }
    if (!call.isArgumentLiteral(position)) {
      throw notALiteral(name);
    }
    return Optional.of(
        call.getArgumentValue(position, String.class).orElseThrow(() -> notALiteral(name)));
  }

  /** The columns in the argument {@code schema}; without it they are derived. */
  Binding columns() {
    return optional("schema")
        .map(ddl -> Binding.declared(ColumnList.parse(ddl)))
        .orElse(Binding.derived());
  }

  /** Whether the columns can differ from one binding of this call to the next. */
  boolean derivesColumnsFromFiles() {
    return optional("schema").isEmpty()
        && Stream.of("grok.patterns-path", "grok.breaker.rules-path")
            .anyMatch(options()::containsKey);
  }

  /** The pairs in the argument {@code options}, in a map that the caller may change. */
  Map<String, String> options() {
    String text = optional("options").orElse("");
    try {
      // The comma keeps some versions of Flink from reading the text as YAML, where 007 is 7.
      return new HashMap<>(ConfigurationUtils.parseStringToMap("," + text));
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw new SpecException(
          ("Cannot read the options %s. Write each key once, in key:value pairs between commas."
                  + " Put a value with a colon in double quotes, as in grok.time.format:\"HH:mm\","
                  + " and a pair with a comma, as in \"grok.fields.ts.source:d,t\".")
              .formatted(quote(text)),
          e);
    }
  }

  private SpecException notALiteral(String name) {
    return new SpecException(
        ("The argument '%s' of %s must be a string literal, because it decides the columns of the"
                + " result. A column, NULL, a cast or a concatenation will not do.")
            .formatted(name, call.getName()));
  }
}
