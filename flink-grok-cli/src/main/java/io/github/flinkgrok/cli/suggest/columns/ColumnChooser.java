package io.github.flinkgrok.cli.suggest.columns;

import static io.github.flinkgrok.event.Messages.printable;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.cli.suggest.sample.Lists;
import io.github.flinkgrok.cli.suggest.sample.LogFormat;
import io.github.flinkgrok.cli.suggest.sample.Sample;
import io.github.flinkgrok.cli.suggest.sample.TimeShape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses the columns for the fields of a sample, with types that later values will fit too. */
public final class ColumnChooser {
  public static final int MOST = 200;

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

  /** Flink's SQL parser takes no longer name. */
  private static final int LONGEST_NAME = 256;

  private static final Pattern BOOLEAN = Pattern.compile("(?i)true|false");
  private static final Pattern JSON_STRINGS = Pattern.compile("(?s)\\[\\s*+(?:\".*)?]");
  private static final Pattern TEXT_NAME =
      Pattern.compile(
          "(?i)version|release$|message|^msg$|account|zip|postal|phone|user$|name$|_proc$|msgid");
  private static final Pattern CAPTURED_TEXT_NAME =
      Pattern.compile("(?:thread|logger|context|component|field|text|host|id|prefix|auth)\\d*");
  private static final Pattern CLOCK_NAME = Pattern.compile("(?i)time|clock|zeit|hora|heure");
  private static final Pattern EVENT_TIME_NAME =
      Pattern.compile("(?i)[@_]?(?:event_?)?(?:timestamp|time|ts|datetime|date)");

  private final List<Map<String, String>> rows;
  private final Set<String> repeated;
  private final List<String> jsonTexts;
  private final LogFormat layout;
  private final TimeColumn times;
  private final boolean decimalPoints;

  /** The fields that fill each column. */
  private final Map<String, List<String>> sources = new LinkedHashMap<>();

  public ColumnChooser(Sample sample, LogFormat layout, TimeColumn times) {
    this.rows = sample.fields(layout.options()).rows();
    // Of a JSON array a string column takes the whole text, so nothing is lost there.
    this.repeated =
        layout.isJson() || !layout.namesItsFields()
            ? Set.of()
            : sample.repeatedFields(layout.options());
    this.jsonTexts = layout.isJson() ? sample.texts(layout.options()).rows() : List.of();
    this.layout = layout;
    this.times = times;
    List<String> fields = layout.namesItsFields() ? commonFields() : layout.fields();
    for (String field : fields) {
      if (!layout.isFromLibrary(field)) {
        if (canBeColumn(field, fields)) {
          addSource(field.equals("_time") ? "time" : field, field);
        }
      } else if (!TIME_PART.matcher(field).matches()) {
        addSource(USUAL_NAMES.getOrDefault(field, field), field);
      }
    }
    if (layout.isFromLibrary("timestamp")
        && sources.containsKey("timestamp")
        && present(values(fieldsOf("timestamp"))).isEmpty()) {
      // The library's pattern also has a form with a time, which this log does not use.
      sources.remove("timestamp");
    }
    joinDateAndTime();
    decimalPoints =
        !anyColumn(Numbers::showDecimalComma)
            && (layout.decimalPoints() || anyColumn(Numbers::showDecimalPoint));
  }

  private boolean anyColumn(Predicate<List<String>> test) {
    return sources.keySet().stream()
        .filter(name -> !isTextByName(name))
        .anyMatch(name -> test.test(present(values(fieldsOf(name)))));
  }

  private void addSource(String column, String field) {
    sources.computeIfAbsent(column, unused -> new ArrayList<>()).add(field);
  }

  public List<SuggestedColumn> all() {
    List<SuggestedColumn> columns =
        new ArrayList<>(sources.keySet().stream().map(this::column).toList());
    eventTime(columns)
        .filter(time -> time.name().contains("."))
        .ifPresent(time -> columns.set(columns.indexOf(time), undotted(time.name())));
    Set<String> taken = new HashSet<>();
    sources.values().forEach(taken::addAll);
    boolean leavesFields =
        layout.namesItsFields() && rows.stream().anyMatch(r -> !taken.containsAll(r.keySet()));
    if (layout.open() || leavesFields) {
      columns.add(new SuggestedColumn("_fields", "MAP<STRING, STRING>"));
    }
    columns.add(new SuggestedColumn("_unmatched_rows", "STRING"));
    return columns;
  }

  /** The column for a watermark, which would reject an event without it. */
  public Optional<SuggestedColumn> eventTime(List<SuggestedColumn> columns) {
    return columns.stream()
        .filter(SuggestedColumn::isTimestamp)
        .filter(column -> !column.name().contains(".") || canUndot(column.name()))
        .filter(column -> present(values(fieldsOf(column.name()))).size() == rows.size())
        .min(Comparator.comparing(column -> !EVENT_TIME_NAME.matcher(column.name()).matches()));
  }

  /** Flink takes a name with a dot for a nested field, and refuses a watermark on it. */
  private SuggestedColumn undotted(String name) {
    String plain = name.replace('.', '_');
    rename(List.of(name), plain);
    return column(plain);
  }

  private boolean canUndot(String name) {
    return canBeSource(name)
        && sources.keySet().stream().noneMatch(name.replace('.', '_')::equalsIgnoreCase)
        && canBeColumn(name.replace('.', '_'), List.of());
  }

  /** A column's {@code source} is a list, in which brackets have a meaning. */
  private static boolean canBeSource(String field) {
    return field.equals(field.strip()) && field.matches("[^,\\[\\]]+");
  }

  private List<String> fieldsOf(List<String> columns) {
    return columns.stream().flatMap(column -> fieldsOf(column).stream()).toList();
  }

  private List<String> fieldsOf(String column) {
    return Objects.requireNonNull(sources.get(column));
  }

  /** Other names could not be written as a column or an option; they go to _fields. */
  private static boolean canBeColumn(String field, List<String> fields) {
    boolean free =
        field.equals("_time")
            ? !fields.contains("time")
            : !RESERVED.contains(field.toLowerCase(Locale.ROOT));
    return free
        && !field.isBlank()
        && field.length() <= LONGEST_NAME
        && !field.contains("=")
        && printable(field).equals(field);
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
        .filter(pair -> pair.stream().allMatch(ColumnChooser::canBeSource))
        .filter(this::areDateAndTime)
        .findFirst()
        .ifPresent(pair -> rename(pair, "timestamp"));
  }

  private boolean areDateAndTime(List<String> pair) {
    List<Map<String, String>> some = Lists.spread(rows, 50);
    List<String> clocks = values(some, fieldsOf(pair.get(1)));
    // Any six digits could be a time of day, so its name or its colons must say that it is one.
    return (CLOCK_NAME.matcher(pair.get(1)).find()
            || Lists.share(clocks, v -> v.contains(":")) >= 0.9)
        && areTimestamps(values(some, fieldsOf(pair)))
        && !areTimestamps(clocks)
        && !areTimestamps(values(some, fieldsOf(pair.get(0))))
        // A date without its time would become midnight.
        && pair.stream().map(name -> present(values(fieldsOf(name))).size()).distinct().count()
            == 1;
  }

  private static boolean areTimestamps(List<String> values) {
    return Lists.share(values, value -> TimeShape.is(value, TimeShape.Kind.TIMESTAMP)) >= 0.9;
  }

  /** Puts one column in the place of some, with the fields of them all. */
  private void rename(List<String> columns, String name) {
    List<String> joined = fieldsOf(columns);
    Map<String, List<String>> before = new LinkedHashMap<>(sources);
    sources.clear();
    before.forEach(
        (column, fields) -> {
          boolean renamed = columns.contains(column);
          sources.put(renamed ? name : column, renamed ? joined : fields);
        });
  }

  private SuggestedColumn column(String name) {
    List<String> fields = fieldsOf(name);
    List<String> all = values(fields);
    List<String> values = present(all);
    SuggestedColumn column =
        fields.stream().anyMatch(repeated::contains)
            ? new SuggestedColumn(name, "ARRAY<STRING>")
            : times.of(name, values).orElseGet(() -> typed(name, values));
    if (!fields.equals(List.of(name))) {
      column = column.with("source", String.join(",", fields));
    }
    return !column.type().equals("STRING") && all.contains("-")
        ? column.with("null-if", "-")
        : column;
  }

  private SuggestedColumn typed(String name, List<String> values) {
    SuggestedColumn text = new SuggestedColumn(name, "STRING");
    // A key that is a number in one event and an object in another has no better type.
    String inner = name + ".";
    if (values.isEmpty() || sources.keySet().stream().anyMatch(key -> key.startsWith(inner))) {
      return text;
    }
    if (layout.isJson() && values.stream().allMatch(JSON_STRINGS.asMatchPredicate())) {
      return new SuggestedColumn(name, "ARRAY<STRING>");
    }
    if (isTextByName(name)) {
      return text;
    }
    if (values.stream().allMatch(BOOLEAN.asMatchPredicate())) {
      return new SuggestedColumn(name, "BOOLEAN");
    }
    // A later 1.512 in a spreadsheet's column of whole numbers is better a reject than a fraction.
    boolean widen = decimalPoints || !layout.isCsv();
    return Numbers.of(name, values, value -> hasDecimalPoint(name, value), widen).orElse(text);
  }

  private boolean isTextByName(String name) {
    return TEXT_NAME.matcher(name).find()
        || (!layout.namesItsFields() && CAPTURED_TEXT_NAME.matcher(name).matches());
  }

  /** JSON's own numbers and a known product's have one, whatever the other columns show. */
  private boolean hasDecimalPoint(String column, String value) {
    String quoted = '"' + value + '"';
    return layout.isJson()
        ? jsonTexts.stream().noneMatch(text -> text.contains(quoted))
        : decimalPoints
            || layout.options().get("breaker").equals("header")
            || fieldsOf(column).stream().allMatch(layout::isFromLibrary);
  }

  private List<String> values(List<String> fields) {
    return values(rows, fields);
  }

  /** For each event, the fields' values joined as a column's {@code source} joins them. */
  private static List<String> values(List<Map<String, String>> events, List<String> fields) {
    return events.stream()
        .map(row -> fields.stream().map(row::get).filter(Objects::nonNull).collect(joining(" ")))
        .toList();
  }

  private static List<String> present(List<String> values) {
    return values.stream().filter(v -> !v.isBlank() && !v.equals("-")).map(String::strip).toList();
  }
}
