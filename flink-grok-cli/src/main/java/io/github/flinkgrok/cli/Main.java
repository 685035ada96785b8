package io.github.flinkgrok.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.cli.output.ResultStream;
import io.github.flinkgrok.cli.output.TerminalStream;
import io.github.flinkgrok.event.SpecException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The entry point. A command is a {@code Callable<Integer>} that is listed here, takes its streams
 * from its {@code @ParentCommand}, and reports a user's mistake by throwing {@link Failure} or
 * {@link SpecException}.
 */
@Command(
    name = "flink-grok",
    description = "Turns raw logs into typed rows.",
    subcommands = {SqlCommand.class, ParseCommand.class})
public final class Main {
  final InputStream in;
  final ResultStream out;
  final PrintStream err;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Main(InputStream in, OutputStream out, OutputStream err) {
    this.in = in;
    this.out = new ResultStream(out);
    this.err = new TerminalStream(err);
  }

  public static void main(String[] args) {
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    OutputStream err = new FileOutputStream(FileDescriptor.err);
    // Log lines and Flink's print connector write here.
    System.setOut(new TerminalStream(out));
    System.setErr(new TerminalStream(err));
    System.exit(run(System.in, out, err, args));
  }

  /** Runs one command, and returns its exit status. */
  static int run(InputStream in, OutputStream out, OutputStream err, String... args) {
    Main main = new Main(in, out, err);
    return new CommandLine(main)
        // A pattern or a file's name may begin with '@'.
        .setExpandAtFiles(false)
        .setOut(new PrintWriter(out, true, UTF_8))
        .setErr(new PrintWriter(err, true, UTF_8))
        .setParameterExceptionHandler((mistake, arguments) -> main.reportUsage(mistake))
        .setExecutionExceptionHandler((failure, command, parsed) -> main.report(failure))
        .execute(args);
  }

  private int reportUsage(ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    err.println(mistake.getMessage());
    UnmatchedArgumentException.printSuggestions(mistake, command.getErr());
    err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return ExitCode.USAGE;
  }

  /** Anything that is not handled here is a fault of ours, and picocli prints its stack trace. */
  private int report(Exception thrown) throws Exception {
    if (thrown instanceof ResultStream.WriteFailure failure && failure.readerHasLeft()) {
      return ExitCode.OK;
    }
    int status;
    if (thrown instanceof Failure failure) {
      status = failure.status();
    } else if (thrown instanceof SpecException) {
      status = ExitCode.USAGE;
    } else if (thrown instanceof ResultStream.WriteFailure) {
      status = ExitCode.SOFTWARE;
    } else {
      throw thrown;
    }
    err.println(thrown.getMessage());
    return status;
  }
}
