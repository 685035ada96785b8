package io.github.flinkgrok.convert.logstash;

import static io.github.flinkgrok.convert.ddl.CreateTable.literal;
import static io.github.flinkgrok.convert.logstash.LogstashEvent.name;
import static io.github.flinkgrok.convert.logstash.LogstashEvent.target;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.convert.flow.Flow;
import io.github.flinkgrok.convert.flow.Guard;
import io.github.flinkgrok.convert.flow.Kind;
import io.github.flinkgrok.convert.flow.SqlFunction;
import io.github.flinkgrok.convert.flow.Term;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.event.SpecException;
import java.util.List;
import java.util.regex.Pattern;

/** The {@code mutate} filter. Its operations run in a fixed order, however they are written. */
final class Mutate {
  /** As in Ruby, a number is the digits that a text starts with. */
  private static final String INTEGER = "^\\s*[-+]?\\d+";

  private static final String FLOAT = "^\\s*[-+]?(?:\\d+(?:\\.\\d+)?|\\.\\d+)(?:[eE][-+]?\\d+)?";

  private final LogstashEvent event;
  private final Flow flow;
  private final Plugin plugin;

  Mutate(LogstashEvent event, Plugin plugin) {
    this.event = event;
    this.plugin = plugin;
    flow = event.flow;
  }

  /** The conversion to a type that a grok token, {@code csv}, {@code dissect} or this names. */
  static SqlFunction conversion(String type) {
    return switch (type) {
      case "int", "integer" -> number(Kind.INTEGER, "REPLACE(", ", ',', '')");
      case "float" -> number(Kind.FLOAT, "REPLACE(", ", ',', '')");
      case "integer_eu" -> number(Kind.INTEGER, "REPLACE(", ", '.', '')");
      case "float_eu" -> number(Kind.FLOAT, "REPLACE(REPLACE(", ", '.', ''), ',', '.')");
      case "boolean" ->
          SqlFunction.of(
              Kind.TEXT,
              Kind.BOOLEAN,
              "CASE WHEN LOWER(",
              ") IN ('true', 't', 'yes', 'y', '1', '1.0') THEN TRUE WHEN LOWER(",
              ") IN ('false', 'f', 'no', 'n', '0', '0.0') THEN FALSE END");
      default -> throw new SpecException("The type " + quote(type) + " has no translation.");
    };
  }

  /** The conversion of a grok token, which knows no thousands mark. */
  static SqlFunction number(Kind kind) {
    return number(kind, "", "");
  }

  private static SqlFunction number(Kind kind, String before, String after) {
    boolean whole = kind == Kind.INTEGER;
    return SqlFunction.of(
        Kind.TEXT,
        kind,
        "TRY_CAST(REGEXP_EXTRACT(" + before,
        "%s, %s, 0) AS %s)"
            .formatted(after, literal(whole ? INTEGER : FLOAT), whole ? "BIGINT" : "DOUBLE"));
  }

  void translate() {
    plugin.allowOnly(
        LogstashEvent.DECORATIONS,
        "rename",
        "update",
        "replace",
        "convert",
        "gsub",
        "uppercase",
        "capitalize",
        "lowercase",
        "strip",
        "split",
        "join",
        "merge",
        "copy",
        "tag_on_failure");
    event.forEachPair(plugin, "rename", pair -> event.rename(pair.key(), pair.value()));
    event.forEachPair(
        plugin,
        "update",
        pair -> flow.when(Guard.isSet(event.get(pair.key())), () -> replace(pair)));
    event.forEachPair(plugin, "replace", this::replace);
    event.forEachPair(plugin, "convert", pair -> convert(pair.key(), pair.value()));
    gsub();
    changeTexts("uppercase", "UPPER(", ")");
    changeTexts("capitalize", "CONCAT(UPPER(LEFT(", ", 1)), LOWER(SUBSTRING(", ", 2)))");
    changeTexts("lowercase", "LOWER(", ")");
    changeTexts("strip", "REGEXP_REPLACE(", ", '\\A\\s++|(?<!\\s)\\s++\\z', '')");
    event.forEachPair(plugin, "split", pair -> changeText(pair.key(), split(pair.value())));
    event.forEachPair(plugin, "join", this::join);
    event.forEachPair(plugin, "merge", this::merge);
    event.forEachPair(plugin, "copy", this::copy);
  }

  private void replace(Plugin.Pair pair) {
    flow.set(target(pair.key()), event.format(pair.value()));
  }

  void convert(String field, String type) {
    String name = name(field);
    if (flow.peek(name).kind() == Kind.LIST || flow.peek(name).kind() == Kind.TIME) {
      throw new SpecException(
          "Only a text or a number can be converted, which " + quote(name) + " is not.");
    } else if (type.equals("string")) {
      flow.change(name, value -> value.kind() == Kind.TEXT ? value : Term.joined(List.of(value)));
    } else {
      flow.convert(name, conversion(type));
    }
  }

  private void gsub() {
    List<String> items = plugin.texts("gsub");
    Line line = plugin.lineOf("gsub");
    if (items.size() % 3 != 0) {
      throw line.refuse(
          "'gsub' needs a field, a regex and a replacement each time", "Add what is missing");
    }
    for (int i = 0; i < items.size(); i += 3) {
      List<String> each = items.subList(i, i + 3);
      flow.attempt(
          line,
          "'gsub'",
          LogstashEvent.mayBe(each.get(0)),
          () -> changeText(each.get(0), substitution(each.get(1), each.get(2))));
    }
  }

  private static SqlFunction substitution(String regex, String replacement) {
    if ((regex + replacement).contains("%{")
        || Pattern.compile("\\\\[\\dk&`']").matcher(replacement.replace("\\\\", "")).find()) {
      throw new SpecException(
          "A field or a group in it has no translation, as Flink's REGEXP_REPLACE takes plain text.");
    }
    String arguments =
        ", "
            + literal(RubyRegex.forJava(regex))
            + ", "
            + literal(replacement.replace("\\\\", "\\"));
    return SqlFunction.of(Kind.TEXT, Kind.TEXT, "REGEXP_REPLACE(", arguments + ")");
  }

  /** Ruby drops empty parts at the end, and takes a space for any run of white space. */
  private static SqlFunction split(String separator) {
    if (separator.equals(" ")) {
      return SqlFunction.of(
          Kind.TEXT, Kind.LIST, "SPLIT(TRIM(REGEXP_REPLACE(", ", '\\s+', ' ')), ' ')");
    }
    String text = literal(separator);
    return separator.length() == 1
        ? SqlFunction.of(
            Kind.TEXT, Kind.LIST, "SPLIT(TRIM(TRAILING " + text + " FROM ", "), " + text + ")")
        : SqlFunction.of(Kind.TEXT, Kind.LIST, "SPLIT(", ", " + text + ")");
  }

  private void changeTexts(String key, String... pieces) {
    event.forEachText(
        plugin, key, field -> changeText(field, SqlFunction.of(Kind.TEXT, Kind.TEXT, pieces)));
  }

  /** Logstash leaves a number or a time as it is. */
  private void changeText(String field, SqlFunction function) {
    flow.change(
        target(field),
        value -> {
          if (value.kind() == Kind.LIST) {
            throw new SpecException(
                quote(field) + " is a list. Change its items in a query on the view.");
          }
          return value.kind() == Kind.TEXT ? function.of(value) : value;
        });
  }

  private void join(Plugin.Pair pair) {
    SqlFunction join =
        SqlFunction.of(Kind.LIST, Kind.TEXT, "ARRAY_JOIN(", ", " + literal(pair.value()) + ")");
    flow.change(target(pair.key()), value -> value.kind() == Kind.LIST ? join.of(value) : value);
  }

  private void merge(Plugin.Pair pair) {
    for (String added : pair.values()) {
      Term more = event.get(added);
      flow.change(target(pair.key()), value -> Term.list(List.of(value, more)));
    }
  }

  private void copy(Plugin.Pair pair) {
    Term value = event.get(pair.key());
    flow.change(target(pair.value()), old -> Term.first(value, old));
  }
}
