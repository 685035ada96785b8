package io.github.flinkgrok.breaker.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.breaker.settings.BreakerSettings;
import io.github.flinkgrok.breaker.text.Emitter;
import io.github.flinkgrok.breaker.text.LineHandler;
import io.github.flinkgrok.breaker.text.Search;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.event.NumberedNames;
import io.github.flinkgrok.regex.Matcher;
import io.github.flinkgrok.regex.Outcome;
import io.github.flinkgrok.regex.text.Scan;
import io.github.flinkgrok.regex.text.Utf8;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** Reads logs whose header lines name the fields of the rows after them: Zeek, IIS, CloudFront. */
@Internal
public final class HeaderLines implements LineHandler {
  private static final String ZEEK_SEPARATOR = "#separator ";
  private static final String ZEEK_FIELDS = "#fields";
  private static final Pattern ESCAPED_ASCII = Pattern.compile("\\\\x[0-7]\\p{XDigit}");
  private static final Pattern OTHERWISE_DIVIDED = Pattern.compile("[^\t \",;|]*+ *+[,;|][^\t]*+");
  private static final Pattern NOT_IN_A_NAME = Pattern.compile("[^\\p{L}\\p{Nd}]");

  private final Emitter emitter;
  private final boolean cleanFields;
  private final byte[] nullValue;
  private final Search headerLine;
  private final Search fieldsLine;
  private final @Nullable Search delimiter;
  private final ZeekValues zeek;
  private final CsvCells splitter = new CsvCells();
  private final Fields cells = splitter.cells();
  private List<String> names = List.of();

  /** The byte that a {@code #separator} line has named, which makes this a Zeek log; or 0. */
  private int separator;

  public HeaderLines(Emitter emitter, BreakerSettings.Header settings) {
    this.emitter = emitter;
    this.cleanFields = settings.cleanFields();
    this.nullValue = settings.nullValue().getBytes(UTF_8);
    this.zeek = new ZeekValues(nullValue);
    this.headerLine = new Search(settings.headerLine());
    this.fieldsLine = new Search(settings.fieldsLine());
    this.delimiter = settings.delimiter() == null ? null : new Search(settings.delimiter());
  }

  @Override
  public void line(TextSpan line) {
    if (line.isBlank()) {
      return;
    }
    Event event = emitter.open(line);
    if (event == null) {
      forgetNamesIfReplacedBy(line);
      return;
    }
    byte[] bytes = event.bytes();
    int start = event.start();
    int end = event.end();
    if (Scan.startsWith(bytes, start, end, ZEEK_SEPARATOR)) {
      readSeparator(line, event.text().substring(ZEEK_SEPARATOR.length()));
    } else if (bytes[start] == '#'
        && Scan.startsWith(bytes, start, end, ZEEK_FIELDS + (char) separator)) {
      readNames(line, bytes, start + ZEEK_FIELDS.length() + 1, end);
    } else {
      readByRegexes(line, event);
    }
  }

  private void readByRegexes(TextSpan line, Event event) {
    Outcome namesFields = fieldsLine.in(event);
    if (namesFields == Outcome.LIMIT) {
      names = List.of();
      emitter.matchLimit(line, "breaker.fields-line-regex");
    } else if (namesFields == Outcome.MATCH && fieldsLine.matcher.start(1) >= 0) {
      readNames(line, event.bytes(), fieldsLine.matcher.start(1), fieldsLine.matcher.end(1));
    } else if (!readZeekHeader(event)) {
      Outcome isHeader = headerLine.in(event);
      if (isHeader == Outcome.LIMIT) {
        emitter.matchLimit(line, "breaker.header-line-regex");
      } else if (isHeader == Outcome.NO_MATCH) {
        readRow(line, event);
      }
    }
  }

  private boolean readZeekHeader(Event line) {
    if (separator == 0 || line.bytes()[line.start()] != '#') {
      return false;
    }
    splitter.clear();
    splitAt(separator, line.bytes(), line.start(), line.end());
    return zeek.readHeader(cells);
  }

  private void readSeparator(TextSpan line, String written) {
    if (ESCAPED_ASCII.matcher(written).matches()) {
      separator = Integer.parseInt(written.substring(2), 16);
    } else if (written.length() == 1 && written.charAt(0) < 0x80) {
      separator = written.charAt(0);
    } else {
      emitter.malformed(line, "the separator is not one ASCII character");
    }
  }

  private void readNames(TextSpan line, byte[] bytes, int start, int end) {
    names = List.of();
    zeek.forgetTypes();
    String all = new String(bytes, start, end - start, UTF_8);
    if (delimiter == null && separator == 0 && OTHERWISE_DIVIDED.matcher(all).matches()) {
      emitter.malformed(
          line, "the names are not divided by spaces or tabs; set 'grok.breaker.delimiter-regex'");
      return;
    }
    if (!split(line, bytes, start, end)) {
      return;
    }
    List<String> found = new ArrayList<>();
    for (int i = 0; i < cells.size(); i++) {
      String name = cells.text(i).strip();
      // A delimiter may trail the last name.
      if (!name.isEmpty() || i < cells.size() - 1) {
        found.add(cleanFields ? NOT_IN_A_NAME.matcher(name).replaceAll("_") : name);
      }
    }
    names = NumberedNames.distinct(found);
  }

  private void readRow(TextSpan line, Event event) {
    if (!split(line, event.bytes(), event.start(), event.end())) {
      return;
    }
    if (!fitsNames() && delimiter == null && separator == 0) {
      splitter.splitAtBlanks(event.bytes(), event.start(), event.end());
    }
    if (!fitsNames()) {
      emitter.malformed(
          line,
          names.isEmpty()
              ? "no line before this one names the fields; see 'grok.breaker.fields-line-regex'"
              : "the row has %s values, but the header names %s"
                  .formatted(cells.size(), names.size()));
      return;
    }
    if (separator != 0) {
      zeek.addRow(names, cells, event);
    } else {
      addValues(event.fields());
    }
    event.setHeader(names);
    emitter.send(event);
  }

  private void addValues(Fields fields) {
    for (int i = 0; i < names.size(); i++) {
      byte[] bytes = cells.bytes(i);
      if (!Arrays.equals(bytes, cells.start(i), cells.end(i), nullValue, 0, nullValue.length)) {
        fields.add(names.get(i), bytes, cells.start(i), cells.end(i));
      }
    }
  }

  /** A delimiter may trail the last value, as it may the last name. */
  private boolean fitsNames() {
    int count = names.size();
    return cells.size() == count
        || (count > 0 && cells.size() == count + 1 && cells.start(count) == cells.end(count));
  }

  /** Returns false if the line has been rejected. */
  private boolean split(TextSpan line, byte[] bytes, int start, int end) {
    splitter.clear();
    if (separator == 0 && delimiter != null) {
      if (!splitAtMatches(delimiter.matcher, bytes, start, end)) {
        emitter.matchLimit(line, "breaker.delimiter-regex");
        return false;
      }
    } else if (separator != 0 || Scan.until(bytes, start, end, '\t') < end) {
      splitAt(separator != 0 ? separator : '\t', bytes, start, end);
    } else {
      splitter.splitAtBlanks(bytes, start, end);
    }
    return true;
  }

  private void splitAt(int divider, byte[] bytes, int start, int end) {
    for (int cell = start; cell <= end; ) {
      int cellEnd = Scan.until(bytes, cell, end, divider);
      if (separator != 0) {
        cells.add("", bytes, cell, cellEnd); // Zeek has no quotes.
      } else {
        splitter.add(bytes, cell, cellEnd);
      }
      cell = cellEnd + 1;
    }
  }

  /** Returns false if the matcher reached its limit. */
  private boolean splitAtMatches(Matcher match, byte[] bytes, int start, int end) {
    int cell = start;
    Outcome outcome = match.search(bytes, start, end, start);
    while (outcome == Outcome.MATCH && match.start(0) < end) {
      int from = match.end(0);
      if (from > match.start(0)) {
        cells.add("", bytes, cell, match.start(0));
        cell = from;
      } else {
        from = Utf8.nextCharacter(bytes, from, end);
      }
      outcome = match.searchAgain(bytes, start, end, from);
    }
    cells.add("", bytes, cell, end);
    return outcome != Outcome.LIMIT;
  }

  @Override
  public void piece(TextSpan piece, boolean first, boolean last) {
    if (first) {
      forgetNamesIfReplacedBy(piece);
    }
    emitter.tooLong(piece);
  }

  /** The rows under a rejected fields line must not be read by an earlier one. */
  private void forgetNamesIfReplacedBy(TextSpan rejected) {
    if (fieldsLine.in(rejected) != Outcome.NO_MATCH) {
      names = List.of();
    }
  }

  @Override
  public void state(StageState state) {
    separator = state.count(separator);
    names = state.texts(names);
    if (state.version() > 1) {
      zeek.state(state);
    }
  }
}
