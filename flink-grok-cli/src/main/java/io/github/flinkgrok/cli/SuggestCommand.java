package io.github.flinkgrok.cli;

import static io.github.flinkgrok.event.Messages.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.flink.table.data.StringData.fromString;

import io.github.flinkgrok.cli.output.JsonLines;
import io.github.flinkgrok.cli.suggest.Suggestion;
import io.github.flinkgrok.cli.suggest.sample.NoSuggestion;
import io.github.flinkgrok.cli.suggest.sample.Sample;
import io.github.flinkgrok.config.ColumnList;
import io.github.flinkgrok.decode.Compression;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.StringData;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.TypeConversionException;

@Command(
    name = "suggest",
    description = "Print a CREATE TABLE for a log, inferred from its start and tried on it.",
    footer = "%nExample:%n  flink-grok suggest examples/access.log")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SuggestCommand implements Callable<Integer> {
  private static final String NO_PATH = "/path/to/logs";

  /** These name one of this process's streams, which may be a file, but not for Flink. */
  private static final Pattern DESCRIPTOR = Pattern.compile("/dev/(?:stdin|fd/\\d+)");

  @ParentCommand private Main main;

  @Option(names = "--json", description = "Print the options and columns, as 'parse' takes them.")
  private boolean json;

  @Option(
      names = "--timezone",
      paramLabel = "ZONE",
      converter = Zone.class,
      description = "The zone of times that have none, such as Europe/Berlin.")
  private @Nullable ZoneId zone;

  @Option(
      names = "--charset",
      paramLabel = "NAME",
      defaultValue = "UTF-8",
      converter = CharsetName.class,
      description = "The log's charset, such as GB2312 or UTF-16LE. The default is UTF-8.")
  private Charset charset;

  @Parameters(
      paramLabel = "FILE",
      defaultValue = "-",
      description = "A log, which may be compressed. None, or -, is standard input.")
  private String file;

  @Override
  public Integer call() throws IOException {
    CommandInput input = new CommandInput(file);
    Suggestion suggestion = suggest(input);
    if (json) {
      printJson(suggestion);
    } else {
      printSql(suggestion, input);
    }
    suggestion.report().forEach(main.err::println);
    return ExitCode.OK;
  }

  static final class Zone implements ITypeConverter<ZoneId> {
    @Override
    public ZoneId convert(String name) {
      try {
        return ZoneId.of(name);
      } catch (DateTimeException e) {
        throw new TypeConversionException(
            quote(name) + " is no zone such as Europe/Berlin or +02:00.");
      }
    }
  }

  static final class CharsetName implements ITypeConverter<Charset> {
    @Override
    public Charset convert(String name) {
      try {
        return Charset.forName(name);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(
            quote(name) + " is no charset such as windows-1252 or UTF-16LE.");
      }
    }
  }

  private Suggestion suggest(CommandInput input) {
    try (InputStream raw = main.open(input);
        InputStream text = Compression.open(input.name(), raw)) {
      long time = input.modificationTime().orElseGet(System::currentTimeMillis);
      return Suggestion.of(Sample.read(text, time), charset, zone);
    } catch (IOException e) {
      throw CommandFailure.job(String.valueOf(e.getMessage()));
    } catch (NoSuggestion e) {
      throw CommandFailure.job("No table for " + input.name() + ": " + e.getMessage() + ".");
    }
  }

  private void printSql(Suggestion suggestion, CommandInput input) throws IOException {
    String obstacle = "The input is no file, so";
    if (input.modificationTime().isPresent() && !DESCRIPTOR.matcher(file).matches()) {
      Path path = absolute(Path.of(file));
      if (!path.toString().contains("\\")) {
        main.out.write(suggestion.sql(tableName(path), path.toString()).getBytes(UTF_8));
        return;
      }
      obstacle = "Flink takes a backslash for a slash, so rename the file and";
    }
    main.out.write(suggestion.sql("logs", NO_PATH).getBytes(UTF_8));
    main.err.println(obstacle + " replace '" + NO_PATH + "'.");
  }

  /** A link stays, since its target may change; but ".." after one cannot be cut out as text. */
  private static Path absolute(Path file) throws IOException {
    Path path = file.toAbsolutePath().normalize();
    return Files.exists(path) && Files.isSameFile(path, file) ? path : file.toRealPath();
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
