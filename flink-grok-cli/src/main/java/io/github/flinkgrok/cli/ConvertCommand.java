package io.github.flinkgrok.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.convert.Converter;
import io.github.flinkgrok.convert.script.Locations;
import io.github.flinkgrok.convert.script.Script;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "convert",
    description = "Turn Logstash, Cribl, Drill or Tailpipe configuration into a Flink SQL script.",
    footer =
        "%nExample:%n  flink-grok convert examples/drill/orders.json --path examples/drill"
            + " | flink-grok sql -",
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ConvertCommand implements Callable<Integer> {
  @ParentCommand private Main main;

  @Option(
      names = "--path",
      paramLabel = "LOGS",
      description = "A file or folder of logs, in place of the configuration's input.")
  private @Nullable String logs;

  @Option(
      names = "--patterns",
      paramLabel = "PATH",
      description = "Logstash, Cribl: a file or folder of your own grok patterns.")
  private @Nullable String patterns;

  @Option(
      names = "--field",
      paramLabel = "NAME=VALUE",
      description = "Logstash, Cribl: a field that the input gives every event, such as its type.")
  private Map<String, String> fields = new LinkedHashMap<>();

  @Option(
      names = "--skip-unsupported",
      description = "Logstash, Cribl: leave out what has no translation, and list it.")
  private boolean skipUnsupported;

  @Option(
      names = "--output",
      paramLabel = "FOLDER",
      description = "Tailpipe: where the script collects to. The default is ./collected.")
  private @Nullable String output;

  @Parameters(paramLabel = "FILE", arity = "1..*", description = "The files of one system.")
  private List<String> files;

  @Override
  public Integer call() throws IOException {
    Script script =
        Converter.convert(files, new Locations(logs, patterns, output), fields, skipUnsupported);
    script.notes().forEach(main.err::println);
    main.out.write(script.text().getBytes(UTF_8));
    main.out.flush();
    return ExitCode.OK;
  }
}
