package io.github.flinkgrok.cli.suggest;

import static io.github.flinkgrok.event.Messages.printable;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses the columns for the fields of a sample, with types that later values will fit too. */
final class Columns {
  static final int MOST = 200;

  /** The library's names for what is called alike in every other suggestion. */
  private static final Map<String, String> USUAL_NAMES =
      Map.of(
          "loglevel", "level",
          "timestamp8601", "timestamp",
          "syslog_timestamp", "timestamp",
          "syslog5424_ts", "timestamp",
          "syslog5424_host", "host",
          "syslog5424_app", "program",
          "syslog5424_msg", "message");

  /** The parts of a time that is also captured whole. */
  private static final Pattern TIME_PART = Pattern.compile("haproxy_.*");

  private static final Set<String> RESERVED =
      Set.of(
          "_raw",
          "_unmatched_rows",
          "_error",
          "_time",
          "_pattern",
          "_offset",
          "_breaker",
          "_fields");
  private static final Pattern WHOLE_NUMBER = Pattern.compile("[+-]?(?:0|[1-9]\\d{0,17})");
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(?:0|[1-9]\\d{0,14})(?:\\.\\d{1,30})?(?:[eE][+-]?\\d\\d?)?");
  private static final Pattern TEXT_NAME =
      Pattern.compile(
          "(?i)version|message|^msg$|account|zip|postal|phone|user$|name$|_proc$|msgid");
  private static final Pattern CAPTURED_TEXT_NAME =
      Pattern.compile("(?:thread|logger|context|component|field|text|host|id|prefix|auth)\\d*");
  private static final Pattern MEASURE_NAME =
      Pattern.compile("(?i)duration|elapsed|latency|seconds|ratio$|rate$|price|amount|percent");
  private static final Pattern EVENT_TIME_NAME =
      Pattern.compile("(?i)[@_]?(?:event_?)?(?:timestamp|time|ts|datetime|date)");

  private final List<Map<String, String>> rows;
  private final Set<String> repeated;
  private final Layout layout;
  private final TimeColumn times;

  /** The fields that fill each column. */
  private final Map<String, List<String>> sources = new LinkedHashMap<>();

  Columns(Sample sample, Layout layout, TimeColumn times) {
    this.rows = sample.fields(layout.options()).rows();
    // Of a JSON array a string column takes the whole text, so nothing is lost there.
    boolean json = layout.options().get("breaker").startsWith("json");
    this.repeated =
        json || !layout.fields().isEmpty() ? Set.of() : sample.repeatedFields(layout.options());
    this.layout = layout;
    this.times = times;
    List<String> fields = layout.fields().isEmpty() ? commonFields() : layout.fields();
    for (String field : fields) {
      if (layout.fields().isEmpty()) {
        // Other names could not be written as a column or an option; they go to _fields.
        if (printable(field).equals(field) && field.matches("[^=]+") && isFree(field, fields)) {
          sources.put(field.equals("_time") ? "time" : field, List.of(field));
        }
      } else if (!TIME_PART.matcher(field).matches()) {
        String name = USUAL_NAMES.getOrDefault(field, field);
        sources.computeIfAbsent(name, unused -> new ArrayList<>()).add(field);
      }
    }
    if (sources.containsKey("timestamp") && present(values(fieldsOf("timestamp"))).isEmpty()) {
      // The library's pattern also has a form with a time, which this log does not use.
      sources.remove("timestamp");
    }
    joinDateAndTime();
  }

  List<Column> all() {
    List<Column> columns = new ArrayList<>(sources.keySet().stream().map(this::column).toList());
    Set<String> taken = new HashSet<>();
    sources.values().forEach(taken::addAll);
    boolean leavesFields =
        layout.fields().isEmpty() && rows.stream().anyMatch(r -> !taken.containsAll(r.keySet()));
    if (layout.open() || leavesFields) {
      columns.add(new Column("_fields", "MAP<STRING, STRING>"));
    }
    columns.add(new Column("_unmatched_rows", "STRING"));
    return columns;
  }

  /** The column for a watermark, which would reject an event without it. */
  Optional<Column> eventTime(List<Column> columns) {
    return columns.stream()
        .filter(Column::isTimestamp)
        .filter(column -> present(values(fieldsOf(column.name()))).size() == rows.size())
        .min(Comparator.comparing(column -> !EVENT_TIME_NAME.matcher(column.name()).matches()));
  }

  private List<String> fieldsOf(String column) {
    return Objects.requireNonNull(sources.get(column));
  }

  private static boolean isFree(String field, List<String> fields) {
    return field.equals("_time") ? !fields.contains("time") : !RESERVED.contains(field);
  }

  /** In order of appearance. A rare key may well be data, such as an id. */
  private List<String> commonFields() {
    Map<String, Integer> counts = new LinkedHashMap<>();
    rows.forEach(row -> row.keySet().forEach(field -> counts.merge(field, 1, Integer::sum)));
    return counts.entrySet().stream()
        .filter(field -> field.getValue() * 50 >= rows.size())
        .map(Map.Entry::getKey)
        .limit(MOST)
        .toList();
  }

  /** A date and a time of day, side by side or called so, make one timestamp. */
  private void joinDateAndTime() {
    List<String> names = List.copyOf(sources.keySet());
    Stream<List<String>> neighbours =
        IntStream.range(1, names.size()).mapToObj(i -> names.subList(i - 1, i + 1));
    Stream.concat(neighbours, Stream.of(List.of("date", "time")))
        .filter(pair -> names.containsAll(pair) && !names.contains("timestamp"))
        .filter(pair -> pair.stream().allMatch(name -> name.matches("[\\w.-]+")))
        .filter(pair -> pair.stream().noneMatch(name -> areTimestamps(List.of(name))))
        .filter(this::areTimestamps)
        .findFirst()
        .ifPresent(this::replaceByTimestamp);
  }

  private void replaceByTimestamp(List<String> pair) {
    Map<String, List<String>> before = new LinkedHashMap<>(sources);
    sources.clear();
    before.forEach(
        (name, fields) -> {
          boolean joined = pair.contains(name);
          sources.put(joined ? "timestamp" : name, joined ? pair : fields);
        });
  }

  private boolean areTimestamps(List<String> fields) {
    return Lists.share(
            Lists.spread(values(fields), 50),
            value ->
                TimeShape.of(value).filter(t -> t.kind() == TimeShape.Kind.TIMESTAMP).isPresent())
        >= 0.9;
  }

  private Column column(String name) {
    List<String> fields = fieldsOf(name);
    List<String> all = values(fields);
    List<String> values = present(all);
    Column column =
        fields.stream().anyMatch(repeated::contains)
            ? new Column(name, "ARRAY<STRING>")
            : times.of(name, values).orElseGet(() -> new Column(name, type(name, values)));
    if (!fields.equals(List.of(name))) {
      column = column.with("source", String.join(",", fields));
    }
    return !column.type().equals("STRING") && all.contains("-")
        ? column.with("null-if", "-")
        : column;
  }

  private String type(String name, List<String> values) {
    // A key that is a number in one event and an object in another has no better type.
    String inner = name + ".";
    if (values.isEmpty() || sources.keySet().stream().anyMatch(key -> key.startsWith(inner))) {
      return "STRING";
    }
    boolean json = layout.options().get("breaker").startsWith("json");
    if (json && values.stream().allMatch(value -> value.matches("(?s)\\[\\s*+(?:\".*)?]"))) {
      return "ARRAY<STRING>";
    }
    if (TEXT_NAME.matcher(name).find()
        || (!layout.fields().isEmpty() && CAPTURED_TEXT_NAME.matcher(name).matches())) {
      return "STRING";
    }
    if (values.stream().allMatch(WHOLE_NUMBER.asMatchPredicate())) {
      return MEASURE_NAME.matcher(name).find() ? "DOUBLE" : "BIGINT";
    }
    if (values.stream().allMatch(NUMBER.asMatchPredicate())) {
      return "DOUBLE";
    }
    return values.stream().allMatch(value -> value.matches("(?i)true|false"))
        ? "BOOLEAN"
        : "STRING";
  }

  /** For each event, the fields' values joined as a column's {@code source} joins them. */
  private List<String> values(List<String> fields) {
    return rows.stream()
        .map(row -> fields.stream().map(row::get).filter(Objects::nonNull).collect(joining(" ")))
        .toList();
  }

  private static List<String> present(List<String> values) {
    return values.stream().filter(v -> !v.isBlank() && !v.equals("-")).map(String::strip).toList();
  }
}
