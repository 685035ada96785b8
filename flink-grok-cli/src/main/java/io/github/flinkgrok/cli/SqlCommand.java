package io.github.flinkgrok.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.cli.sql.ResultPrinter;
import io.github.flinkgrok.cli.sql.ScriptRunner;
import io.github.flinkgrok.cli.sql.StatementFailure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "sql",
    description = "Run a SQL script on an embedded Flink, with the grok module loaded.",
    footer = "%nExample:%n  flink-grok sql examples/access-log.sql")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SqlCommand implements Callable<Integer> {
  @ParentCommand private Main main;

  @Option(names = "--json", description = "Print results as JSON Lines instead of tables.")
  private boolean json;

  @Parameters(paramLabel = "FILE", description = "The script, or - for standard input.")
  private String file;

  @Override
  public Integer call() throws IOException {
    CommandInput input = new CommandInput(file);
    try {
      ScriptRunner.run(read(input), new ResultPrinter(main.out, json));
    } catch (StatementFailure e) {
      String message = "%s, line %d: %s".formatted(input.name(), e.line(), e.getMessage());
      throw e.jobFailed() ? CommandFailure.job(message) : CommandFailure.usage(message);
    }
    return ExitCode.OK;
  }

  private String read(CommandInput input) throws IOException {
    try (InputStream in = input.open(main.in)) {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes())).toString();
    } catch (CharacterCodingException e) {
      throw CommandFailure.usage(input.name() + " is not UTF-8 text. Save the script as UTF-8.");
    }
  }
}
