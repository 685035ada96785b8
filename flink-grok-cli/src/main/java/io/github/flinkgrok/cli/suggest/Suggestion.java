package io.github.flinkgrok.cli.suggest;

import static io.github.flinkgrok.event.Messages.quote;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.cli.suggest.columns.ColumnChooser;
import io.github.flinkgrok.cli.suggest.columns.SuggestedColumn;
import io.github.flinkgrok.cli.suggest.columns.TimeColumn;
import io.github.flinkgrok.cli.suggest.columns.Watermark;
import io.github.flinkgrok.cli.suggest.formats.FormatFinder;
import io.github.flinkgrok.cli.suggest.formats.SampleText;
import io.github.flinkgrok.cli.suggest.sample.LogFormat;
import io.github.flinkgrok.cli.suggest.sample.NoSuggestion;
import io.github.flinkgrok.cli.suggest.sample.Sample;
import io.github.flinkgrok.cli.suggest.sample.SuggestedOptions;
import io.github.flinkgrok.cli.suggest.values.Share;
import io.github.flinkgrok.convert.ddl.CreateTable;
import io.github.flinkgrok.event.Reject;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table for a log, which the real parser has been run with on the sample. */
public final class Suggestion {
  private static final int REJECTS_SHOWN = 3;

  private final Sample sample;
  private final LogFormat format;
  private final List<SuggestedColumn> columns;
  private final SuggestedOptions options;
  private final List<String> notes;
  private final Sample.Reading<Long> reading;
  private final Optional<Watermark> watermark;

  private Suggestion(Sample sample, LogFormat format, @Nullable ZoneId zone, List<String> earlier) {
    this.sample = sample;
    this.format = format;
    TimeColumn times = new TimeColumn(zone, sample.timeReference());
    ColumnChooser chooser = new ColumnChooser(sample, format, times);
    columns = chooser.all();
    SuggestedOptions zoned =
        zone == null ? format.options() : format.options().with("timezone", zone.getId());
    options = columns.stream().map(SuggestedColumn::settings).reduce(zoned, SuggestedOptions::and);

    Optional<SuggestedColumn> time = chooser.eventTime(columns);
    int at = time.map(columns::indexOf).orElse(-1);
    reading =
        sample.rows(
            options, columnList(), row -> at < 0 ? 0 : row.getTimestamp(at, 3).getMillisecond());
    watermark = time.map(column -> Watermark.of(column.name(), reading.rows()));

    notes = new ArrayList<>(earlier);
    notes.addAll(format.notes());
    columns.forEach(column -> notes.addAll(column.notes()));
    watermark
        .filter(each -> each.lateEvents() > 0)
        .map(
            each ->
                "The log is out of order: in streaming mode, %s of the sample's events would be late for the watermark."
                    .formatted(each.lateEvents()))
        .ifPresent(notes::add);
  }

  /**
   * Finds the table.
   *
   * @param zone that of times without one, if the user knows it
   */
  public static Suggestion of(Sample sample, Charset charset, @Nullable ZoneId zone)
      throws NoSuggestion {
    List<String> notes = new ArrayList<>();
    SuggestedOptions decoded = SampleText.charset(sample, charset, notes);
    return FormatFinder.find(sample, decoded)
        .map(format -> new Suggestion(sample, format, zone, notes))
        .filter(Suggestion::isConvincing)
        .orElseThrow(
            () ->
                new NoSuggestion(
                    "no structure was found. Most of its lines share no time, level or other"
                        + " header, and it is not JSON, CSV or key=value. To read the lines as they"
                        + " are, declare a column _raw and no pattern"));
  }

  private boolean isConvincing() {
    Share parsed = reading.parsed();
    return new Share(parsed.hits(), parsed.total() - format.extraHeaderRows()).isHalf()
        && sample.fields(format.options()).rows().stream().anyMatch(row -> !row.isEmpty());
  }

  /** By their full keys. */
  public Map<String, String> options() {
    return options.map();
  }

  /** As {@code parse --columns} takes them. */
  public String columnList() {
    return columns.stream()
        .map(column -> CreateTable.identifier(column.name()) + " " + column.type())
        .collect(joining(", "));
  }

  public String sql(String table, String path) {
    CreateTable sql = new CreateTable(table);
    notes.forEach(sql::comment);
    columns.forEach(column -> sql.column(column.name(), column.type()));
    watermark.ifPresent(each -> sql.watermark(each.column(), each.seconds()));
    sql.option("connector", "grok-files").option("path", path);
    options.map().forEach(sql::option);
    return sql.sql();
  }

  /** Lines for a person: how much was parsed, the first rejects, and what to check. */
  public List<String> report() {
    int parsed = reading.rows().size();
    int events = parsed + reading.rejects().size();
    // Rounded down, so that 100% is all.
    int perMille = (int) (1000L * parsed / events);
    List<String> report = new ArrayList<>();
    report.add(
        "%s: %s of %s%s events parsed (%s.%s%%)."
            .formatted(
                format.name(),
                parsed,
                sample.isWhole() ? "" : "the first ",
                events,
                perMille / 10,
                perMille % 10));
    for (Reject reject : reading.rejects().subList(0, Math.min(REJECTS_SHOWN, events - parsed))) {
      report.add(
          "  line %s, %s: %s"
              .formatted(reject.place().line(), reject.reason().label(), quote(reject.text())));
    }
    report.addAll(notes);
    return report;
  }
}
