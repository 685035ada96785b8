package io.github.flinkgrok.convert.tailpipe;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.breaker.csv.CsvCells;
import io.github.flinkgrok.convert.duckdb.DuckType;
import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.decode.Compression;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.event.NumberedNames;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.event.SpecException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The start of a source's files, from which Tailpipe would infer the names and types of fields. */
final class SourceSample {
  private static final int MOST_FILES = 100;
  private static final int MOST_BYTES = 32 << 20;
  private static final int MOST_FIELDS = 2_000;
  private static final int MOST_LINES_OF_A_ROW = 100;
  private static final JsonMapper JSON = new JsonMapper();

  private final FileSource source;
  private final Line format;
  private final Optional<String> nullIf;
  private final Script script;
  private final Map<String, Guess> guesses = new LinkedHashMap<>();
  private final Set<String> nested = new HashSet<>();
  private final Set<String> objects = new HashSet<>();
  private int records;
  private @Nullable Reject firstReject;

  SourceSample(FileSource source, Line format, Optional<String> nullIf, Script script) {
    this.source = source;
    this.format = format;
    this.nullIf = nullIf;
    this.script = script;
  }

  /** Whether a field is a key of an inner JSON object, which is no column of its own. */
  boolean isNested(String field) {
    return nested.contains(field);
  }

  /** Whether a top-level field was a JSON object in some record. */
  boolean holdsFields(String field) {
    return objects.contains(field);
  }

  Map<String, DuckType> json(BreakerSpec breaker) {
    return infer(
        breaker,
        event -> {
          try {
            addObject("", JSON.readTree(event.text()));
          } catch (JsonProcessingException e) {
            throw format.refuse(
                "A record is beyond what can be sampled: " + printable(e.getOriginalMessage()),
                "Move its file away while you convert");
          }
        });
  }

  private void addObject(String prefix, JsonNode object) {
    for (Map.Entry<String, JsonNode> entry : object.properties()) {
      String name = prefix + entry.getKey();
      JsonNode value = entry.getValue();
      // Inner keys may be data, such as ids, so that there is no end of them.
      if (!prefix.isEmpty()
          && !guesses.containsKey(name)
          && (nested.size() >= MOST_FIELDS || !nested.add(name))) {
        continue;
      }
      if (prefix.isEmpty() && value.isObject()) {
        objects.add(name);
      }
      Guess guess = guess(name);
      if (value.isContainerNode() || !isNull(value.asText())) {
        guess.addJson(value);
      }
      addObject(name + ".", value);
    }
  }

  Map<String, DuckType> delimited(BreakerSpec breaker) {
    return infer(
        breaker,
        event -> {
          Fields cells = event.fields();
          Set<String> names = new HashSet<>();
          for (int i = 0; i < cells.size(); i++) {
            String base = NumberedNames.base(cells.name(i));
            if (names.contains(base)) {
              throw format.refuse(
                  "A file's header has " + quote(base) + " twice",
                  "Rename one of the two, or write a regex format");
            }
            names.add(cells.name(i));
            Guess guess = guess(cells.name(i));
            if (!cells.text(i).isEmpty() && !isNull(cells.text(i))) {
              guess.addCell(cells.text(i));
            }
          }
        });
  }

  private boolean isNull(String text) {
    return nullIf.filter(text::equals).isPresent();
  }

  private Guess guess(String field) {
    if (guesses.size() - nested.size() > MOST_FIELDS) {
      throw format.refuse(
          "The files have more than " + MOST_FIELDS + " fields",
          "Write a table by hand, with a _fields column");
    }
    return guesses.computeIfAbsent(field, name -> new Guess());
  }

  /** How many cells the first row of a file without a header has. */
  int firstRowWidth(char delimiter) {
    CsvCells cells = new CsvCells();
    for (Path file : files()) {
      String text = new String(head(file, 1 << 20), UTF_8).replace("\uFEFF", "");
      List<String> lines =
          text.lines().dropWhile(String::isBlank).limit(MOST_LINES_OF_A_ROW).toList();
      // A quoted value may hold line ends, so the row is the fewest lines that are valid CSV.
      for (int count = 1; count <= lines.size(); count++) {
        byte[] row = String.join("\n", lines.subList(0, count)).getBytes(UTF_8);
        if (cells.split(row, 0, row.length, delimiter) == null) {
          return cells.cells().size();
        }
      }
    }
    throw nothingToSample();
  }

  private Map<String, DuckType> infer(BreakerSpec spec, Consumer<Event> reader) {
    EventSink sink =
        new EventSink() {
          @Override
          public void event(Event event) {
            records++;
            reader.accept(event);
          }

          /** It says nothing about the columns, and the script will keep it. */
          @Override
          public void reject(Reject reject) {
            firstReject = Objects.requireNonNullElse(firstReject, reject);
          }
        };
    List<Path> files = files();
    for (Path file : files) {
      int share = MOST_BYTES / files.size();
      byte[] bytes = head(file, share);
      Breaker breaker = spec.newBreaker(file.toString());
      breaker.feed(bytes, 0, bytes.length, sink);
      if (bytes.length < share) {
        breaker.finish(sink);
      }
    }
    if (records == 0) {
      throw nothingToSample();
    }
    script.note(
        format,
        "The fields and their types come from a sample of %s in %s. A line with a field outside the sample, or with a value of another type, is a reject."
            .formatted(count(records, "record"), count(files.size(), "file")));
    Map<String, DuckType> types = new LinkedHashMap<>();
    guesses.forEach((field, guess) -> types.put(field, guess.type()));
    return types;
  }

  private static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  private SpecException nothingToSample() {
    if (firstReject != null) {
      return format.refuse(
          "This format's fields are inferred from the logs, but every line is a reject, first %s (%s)"
              .formatted(quote(firstReject.text()), printable(firstReject.error())),
          "Correct the format, or leave that file out with a file_layout");
    }
    return format.refuse(
        "This format's fields are inferred from the logs, but no local file in %s has a record"
            .formatted(printable(String.join(", ", source.paths()))),
        "Put one there, or name local logs with --path and change the script's 'path' by hand");
  }

  /** The files that the script would read, thinned out evenly if they are many. */
  private List<Path> files() {
    List<Path> all;
    try {
      all = source.localFiles();
    } catch (IOException e) {
      throw FileSource.unlisted(e, format);
    }
    int count = Math.min(all.size(), MOST_FILES);
    return IntStream.range(0, count)
        .mapToObj(i -> all.get((int) ((long) i * all.size() / count)))
        .toList();
  }

  private byte[] head(Path file, int length) {
    try (InputStream raw = Files.newInputStream(file);
        InputStream text = Compression.open(file.toString(), raw)) {
      return text.readNBytes(length);
    } catch (IOException e) {
      throw format.refuse(
          "The logs cannot be sampled: " + printable(String.valueOf(e.getMessage())),
          "Leave that file out with a file_layout");
    }
  }
}
