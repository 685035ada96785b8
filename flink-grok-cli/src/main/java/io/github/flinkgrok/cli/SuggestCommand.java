package io.github.flinkgrok.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.flink.table.data.StringData.fromString;

import io.github.flinkgrok.cli.output.JsonLines;
import io.github.flinkgrok.cli.suggest.NoSuggestion;
import io.github.flinkgrok.cli.suggest.Sample;
import io.github.flinkgrok.cli.suggest.Suggestion;
import io.github.flinkgrok.config.ColumnList;
import io.github.flinkgrok.decode.Compression;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.StringData;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "suggest",
    description = "Print a CREATE TABLE for a log, inferred from its start and tried on it.",
    footer = "%nExample:%n  flink-grok suggest examples/access.log")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SuggestCommand implements Callable<Integer> {
  private static final String NO_PATH = "/path/to/logs";

  @ParentCommand private Main main;

  @Option(names = "--json", description = "Print the options and columns, as 'parse' takes them.")
  private boolean json;

  @Option(
      names = "--timezone",
      paramLabel = "ZONE",
      description = "The zone of times that have none, such as Europe/Berlin.")
  private @Nullable ZoneId zone;

  @Parameters(
      paramLabel = "FILE",
      defaultValue = "-",
      description = "A log, which may be compressed. None, or -, is standard input.")
  private String file;

  @Override
  public Integer call() throws IOException {
    Input input = new Input(file);
    Suggestion suggestion = suggest(input);
    if (json) {
      printJson(suggestion);
    } else if (input.modificationTime().isPresent()) {
      Path path = Path.of(file).toAbsolutePath().normalize();
      main.out.write(suggestion.sql(tableName(path), path.toString()).getBytes(UTF_8));
    } else {
      main.out.write(suggestion.sql("logs", NO_PATH).getBytes(UTF_8));
      main.err.println("The input is no file, so replace '" + NO_PATH + "'.");
    }
    suggestion.report().forEach(main.err::println);
    return ExitCode.OK;
  }

  private Suggestion suggest(Input input) {
    try (InputStream raw = input.open(main.in);
        InputStream text = Compression.open(input.name(), raw)) {
      long time = input.modificationTime().orElseGet(System::currentTimeMillis);
      return Suggestion.of(Sample.read(text, time), zone);
    } catch (IOException e) {
      throw Failure.job(String.valueOf(e.getMessage()));
    } catch (NoSuggestion e) {
      throw Failure.job("No table for " + input.name() + ": " + e.getMessage() + ".");
    }
  }

  private void printJson(Suggestion suggestion) {
    Map<StringData, StringData> options = new LinkedHashMap<>();
    suggestion.options().forEach((key, value) -> options.put(fromString(key), fromString(value)));
    JsonLines out =
        new JsonLines(
            main.out, ColumnList.parse("`options` MAP<STRING, STRING>, `columns` STRING"));
    out.write(GenericRowData.of(new GenericMapData(options), fromString(suggestion.columnList())));
    out.flush();
  }

  /** The file's name up to its first dot, as a plain word. */
  private static String tableName(Path path) {
    String name = String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
    String word = name.replaceFirst("(?s)\\..*", "").replaceAll("[^a-z0-9]+", "_");
    return word.matches("[a-z].*") ? word : "logs";
  }
}
