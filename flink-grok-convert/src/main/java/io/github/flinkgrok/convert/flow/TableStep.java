package io.github.flinkgrok.convert.flow;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.convert.script.SourceTable;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.Globs;
import io.github.flinkgrok.parse.plan.Binding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType.RowField;
import org.jspecify.annotations.Nullable;

/** One step of the table, while the table is put together. Steps are equal only to themselves. */
public final class TableStep {
  final Line line;

  /** The events that it runs for. */
  Guard guard = Guard.ALWAYS;

  /** The same as its option; empty for always. */
  String when = "";

  /** Its {@code set.*} options, by field. */
  final Map<String, String> assignments = new LinkedHashMap<>();

  final Set<String> removals = new LinkedHashSet<>();

  /** Its options that say what to read and how, without {@code grok.step.N.}. */
  final Map<String, String> parsing = new LinkedHashMap<>();

  /** The fields that it is known to set. */
  final List<String> captures = new ArrayList<>();

  final Map<String, SqlFunction> conversions = new LinkedHashMap<>();

  /** The names that it may take from the event; null if it takes none. */
  @Nullable Predicate<String> openNames;

  /** The fields whose earlier values it replaces. To all others it adds. */
  Predicate<String> overwrites = name -> true;

  /** The fields of which it can find several values. */
  final Set<String> repeats = new HashSet<>();

  /** Globs for what it finds but the pipeline does not want. */
  List<String> unwanted = List.of();

  private Globs unwantedNames = new Globs(unwanted);

  /** A step that parses nothing. */
  public TableStep(Line line) {
    this.line = line;
  }

  /** Sets an option, by its key without {@code grok.}. */
  public TableStep option(String key, String value) {
    parsing.put(key, value);
    return this;
  }

  public TableStep captures(List<String> names) {
    captures.addAll(names);
    return this;
  }

  public TableStep converts(String name, SqlFunction conversion) {
    conversions.put(name, conversion);
    return this;
  }

  /** Says that it sets fields whose names only the event knows. */
  public TableStep takesNames(Predicate<String> possible) {
    openNames = possible;
    return this;
  }

  public TableStep overwrites(Predicate<String> names) {
    overwrites = names;
    return this;
  }

  /**
   * Leaves some of its fields out.
   *
   * @param globs the first that fits a name decides, and one with {@code !} keeps it
   */
  public TableStep leavesOut(List<String> globs) {
    unwanted = globs;
    unwantedNames = new Globs(globs);
    return this;
  }

  /**
   * Checks the options that are set, and learns which fields their expressions capture.
   *
   * @param table whose patterns they may use
   * @return the fields with the types that their tokens give them
   */
  public List<RowField> readCaptures(SourceTable table) {
    List<RowField> fields = new ArrayList<>();
    for (RowField field : spec(table).bind(Binding.derived()).rowType().getFields()) {
      String name = field.getName();
      if (field.getType() instanceof MapType) {
        openNames = any -> true;
      } else if (!name.equals("_raw") || parsing.toString().contains(name)) {
        fields.add(field);
        captures.add(name);
        if (field.getType() instanceof ArrayType) {
          repeats.add(name);
        }
      }
    }
    return fields;
  }

  /** Checks the options of a parser. */
  public TableStep checked(SourceTable table) {
    var unused = spec(table);
    return this;
  }

  private ResolvedSpec spec(SourceTable table) {
    Map<String, String> options = new HashMap<>(table.patternOptions());
    parsing.forEach((key, value) -> options.put("grok." + key, value));
    return ResolvedSpec.fromOptions(options, BreakerType.NONE);
  }

  /** Reads values by position. A row may be shorter or longer than the names. */
  public TableStep csv(List<String> names, String delimiter, String prefix) {
    for (String name : names) {
      if (name.isBlank() || name.contains(",")) {
        throw new SpecException("The column name " + quote(name) + " is blank or has a comma.");
      }
      captures.add(prefix + name);
    }
    option("parser", "csv").option("csv.column-names", String.join(",", names));
    if (!delimiter.equals(",")) {
      option("csv.delimiter", delimiter.equals("\t") ? "tab" : delimiter);
    }
    return option("csv.any-length", "true").prefix(prefix);
  }

  /** Reads pairs or JSON, whose names only the event knows. */
  public TableStep keys(String parser, String prefix) {
    return option("parser", parser).prefix(prefix).takesNames(name -> name.startsWith(prefix));
  }

  public TableStep prefix(String prefix) {
    return prefix.isEmpty() ? this : option("prefix", prefix);
  }

  /** Whether the pipeline takes this field from it. */
  boolean gives(String name) {
    return maySet(name) && !unwantedNames.match(name);
  }

  /** No list of fields to overwrite has the empty name in it. */
  boolean overwritesAll() {
    return overwrites.test("");
  }

  boolean declares(String name) {
    return captures.contains(name) || assignments.containsKey(name);
  }

  boolean maySet(String name) {
    return declares(name)
        || (openNames != null
            && !SourceTable.isReserved(name)
            && !name.startsWith(Flow.PRIVATE)
            && openNames.test(name));
  }

  /** All its options, in the order in which they apply. */
  Map<String, String> options() {
    Map<String, String> options = new LinkedHashMap<>();
    if (!when.isEmpty()) {
      options.put("when", when);
    }
    assignments.forEach((field, template) -> options.put("set." + field, template));
    if (!removals.isEmpty()) {
      options.put("remove", String.join(",", removals));
    }
    options.putAll(parsing);
    return options;
  }
}
