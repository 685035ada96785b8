package io.github.flinkgrok.cli.suggest.columns;

import static io.github.flinkgrok.event.Messages.printable;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.cli.suggest.sample.LogFormat;
import io.github.flinkgrok.cli.suggest.sample.Sample;
import io.github.flinkgrok.cli.suggest.values.KnownTimes;
import io.github.flinkgrok.cli.suggest.values.Lists;
import io.github.flinkgrok.cli.suggest.values.Share;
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
  public static final int MAX_COLUMNS = 200;

  /** The column for each field that patterns of the library name in several ways. */
  private static final Map<String, String> USUAL_NAMES =
      Map.of(
          "loglevel",
          "level",
          "timestamp8601",
          "timestamp",
          "syslog_timestamp",
          "timestamp",
          "syslog_server",
          "host",
          "logsource",
          "host");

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
  private static final int MAX_NAME_LENGTH = 256;

  private static final Pattern BOOLEAN = Pattern.compile("(?i)true|false");
  private static final Pattern JSON_STRINGS = Pattern.compile("(?s)\\[\\s*+(?:\".*)?]");
  private static final Pattern TEXT_NAME =
      Pattern.compile(
          "(?i)version|release$|message|^msg$|account|zip|postal|phone|user$|name$|msgid");
  private static final Pattern CAPTURED_TEXT_NAME =
      Pattern.compile(
          "(?:thread|logger|context|component|field|text|host|id|prefix|auth|ident|query|schema|database|key|request_id|trace_id|span_id|owner|error_code)\\d*");
  private static final Pattern CLOCK_NAME = Pattern.compile("(?i)time|clock|zeit|hora|heure");
  private static final Pattern EVENT_TIME_NAME =
      Pattern.compile("(?i)[@_]?(?:event_?)?(?:timestamp|time|ts|datetime|date)");

  private final List<Map<String, String>> rows;
  private final Set<String> repeated;
  private final List<String> jsonTexts;
  private final LogFormat format;
  private final TimeColumn times;
  private final boolean decimalPoints;

  /** The fields that fill each column. */
  private final Map<String, List<String>> sources = new LinkedHashMap<>();

  public ColumnChooser(Sample sample, LogFormat format, TimeColumn times) {
    List<Map<String, String>> events = sample.fields(format.options()).rows();
    this.rows = events.subList(Math.min(format.extraHeaderRows(), events.size()), events.size());
    // Of a JSON array a string column takes the whole text, so nothing is lost there.
    boolean mayRepeat =
        format.fields().isEmpty() && !format.isJson() && format.options().get("envelope").isEmpty();
    this.repeated = mayRepeat ? sample.repeatedFields(format.options()) : Set.of();
    this.jsonTexts = format.isJson() ? sample.texts(format.options()).rows() : List.of();
    this.format = format;
    this.times = times;
    for (String field : format.fields()) {
      if (!TIME_PART.matcher(field).matches()) {
        sources
            .computeIfAbsent(USUAL_NAMES.getOrDefault(field, field), unused -> new ArrayList<>())
            .add(field);
      }
    }
    if (sources.containsKey("timestamp") && present(values(fieldsOf("timestamp"))).isEmpty()) {
      // The library's pattern also has a form with a time, which this log does not use.
      sources.remove("timestamp");
    }
    List<String> keys = commonKeys();
    keys.stream()
        .filter(key -> canBeColumn(key, keys))
        .forEach(key -> sources.putIfAbsent(columnFor(key, keys), List.of(key)));
    joinDateAndTime();
    decimalPoints =
        !anyColumn(Numbers::showDecimalComma)
            && (format.decimalPoints() || anyColumn(Numbers::showDecimalPoint));
  }

  private boolean anyColumn(Predicate<List<String>> test) {
    return sources.keySet().stream()
        .filter(name -> !isTextByName(name))
        .anyMatch(name -> test.test(present(values(fieldsOf(name)))));
  }

  /** A field from the message keeps its prefix only where the plain name is taken. */
  private String columnFor(String key, List<String> keys) {
    if (format.options().map().containsValue(LogFormat.MESSAGE_PREFIX)
        && key.startsWith(LogFormat.MESSAGE_PREFIX)) {
      String plain = key.substring(LogFormat.MESSAGE_PREFIX.length());
      boolean free =
          !sources.containsKey(plain) && !keys.contains(plain) && !format.fields().contains(plain);
      return free && canBeSource(key) && !plain.startsWith("_") && !plain.isBlank() ? plain : key;
    }
    return key.equals("_time") ? "time" : key;
  }

  public List<SuggestedColumn> all() {
    List<SuggestedColumn> columns =
        new ArrayList<>(sources.keySet().stream().map(this::column).toList());
    eventTime(columns)
        .filter(time -> time.name().contains("."))
        .ifPresent(time -> columns.set(columns.indexOf(time), undotted(time.name())));
    Set<String> taken = new HashSet<>(format.fields());
    sources.values().forEach(taken::addAll);
    boolean leavesFields =
        format.options().get("envelope").equals("json")
            || rows.stream().anyMatch(row -> !taken.containsAll(row.keySet()));
    if (format.open() || leavesFields) {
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
        && field.length() <= MAX_NAME_LENGTH
        && !field.contains("=")
        && printable(field).equals(field);
  }

  /**
   * The fields that events name themselves, in order of appearance. A rare key may well be data,
   * such as an id.
   */
  private List<String> commonKeys() {
    Map<String, Integer> counts = new LinkedHashMap<>();
    rows.forEach(row -> row.keySet().forEach(field -> counts.merge(field, 1, Integer::sum)));
    return counts.entrySet().stream()
        .filter(field -> field.getValue() * 50 >= rows.size())
        .map(Map.Entry::getKey)
        .filter(key -> !format.fields().contains(key))
        .limit(MAX_COLUMNS)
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
            || Share.of(clocks, v -> v.contains(":")).isLarge())
        && areTimestamps(values(some, fieldsOf(pair)))
        && !areTimestamps(clocks)
        && !areTimestamps(values(some, fieldsOf(pair.get(0))))
        // A date without its time would become midnight.
        && pair.stream().map(name -> present(values(fieldsOf(name))).size()).distinct().count()
            == 1;
  }

  private static boolean areTimestamps(List<String> values) {
    return Share.of(values, value -> KnownTimes.is(value, KnownTimes.Kind.TIMESTAMP)).isLarge();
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
    if (format.isJson() && values.stream().allMatch(JSON_STRINGS.asMatchPredicate())) {
      return new SuggestedColumn(name, "ARRAY<STRING>");
    }
    if (isTextByName(name)) {
      return text;
    }
    if (values.stream().allMatch(BOOLEAN.asMatchPredicate())) {
      return new SuggestedColumn(name, "BOOLEAN");
    }
    // A later 1.512 in a spreadsheet's column of whole numbers should be rejected, not read as a
    // fraction.
    boolean widen = decimalPoints || !format.isCsv();
    // Up to 1% of other text is rejected, rather than making the whole column text.
    List<String> numbers = values.stream().filter(Numbers::looksLikeOne).toList();
    boolean fewOthers = values.size() - numbers.size() <= values.size() / 100;
    return Numbers.of(name, fewOthers ? numbers : values, value -> hasDecimalPoint(value), widen)
        .orElse(text);
  }

  private boolean isTextByName(String name) {
    return TEXT_NAME.matcher(name).find()
        || (format.fields().contains(name) && CAPTURED_TEXT_NAME.matcher(name).matches());
  }

  /** JSON's own numbers have one, whatever the other columns show. */
  private boolean hasDecimalPoint(String value) {
    String quoted = '"' + value + '"';
    return format.isJson()
        ? jsonTexts.stream().noneMatch(text -> text.contains(quoted))
        : decimalPoints;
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
