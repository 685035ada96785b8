package io.github.flinkgrok.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.cli.output.Progress;
import io.github.flinkgrok.cli.output.ResultStream;
import io.github.flinkgrok.cli.output.Terminal;
import io.github.flinkgrok.cli.output.TerminalStream;
import io.github.flinkgrok.cli.sql.RepeatedWarnings;
import io.github.flinkgrok.event.SpecException;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import org.apache.flink.FlinkVersion;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The entry point. A command is a {@code Callable<Integer>} that is listed here, takes its streams
 * from its {@code @ParentCommand}, and reports a user's mistake by throwing {@link CommandFailure}
 * or {@link SpecException}.
 */
@Command(
    name = "flink-grok",
    description = "Turns raw logs into typed rows.",
    footer = "%nExample:%n  flink-grok sql examples/access-log.sql",
    versionProvider = Main.Version.class,
    subcommands = {
      SqlCommand.class,
      ParseCommand.class,
      ExplainCommand.class,
      SuggestCommand.class,
      PatternsCommand.class,
      ConvertCommand.class
    })
public final class Main {
  final InputStream in;
  final ResultStream out;
  final PrintStream err;
  final Terminal terminal;
  private final Progress progress;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private Main(InputStream in, OutputStream out, OutputStream err, Terminal terminal) {
    this.in = in;
    this.terminal = terminal;
    this.progress = new Progress(err);
    this.out = new ResultStream(terminal.out() ? progress.makingWayFor(out) : out);
    this.err = new TerminalStream(progress.makingWayFor(err));
  }

  public static void main(String[] args) {
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    OutputStream err = new FileOutputStream(FileDescriptor.err);
    Main main = new Main(System.in, out, err, Terminal.ofProcess());
    // Log lines and Flink's print connector write here.
    System.setOut(new TerminalStream(main.terminal.out() ? main.progress.makingWayFor(out) : out));
    System.setErr(new RepeatedWarnings(main.err));
    if (main.terminal.err()) {
      main.progress.start();
      // Also after Ctrl-C, no bar is left behind.
      Runtime.getRuntime().addShutdownHook(new Thread(main.progress::close));
    }
    System.exit(main.execute(out, err, args));
  }

  /** Runs one command, and returns its exit status. */
  static int run(InputStream in, OutputStream out, OutputStream err, String... args) {
    return new Main(in, out, err, Terminal.NONE).execute(out, err, args);
  }

  /**
   * Opens an input whose reading may take long. A pipe may be silent for long, so it gets no bar.
   */
  InputStream open(CommandInput input) {
    if (input.modificationTime().isEmpty()) {
      progress.close();
    }
    return progress.measure(input.open(in), new File(input.argument()).length());
  }

  private int execute(OutputStream help, OutputStream usage, String... args) {
    return new CommandLine(this)
        // A pattern or a file's name may begin with '@'.
        .setExpandAtFiles(false)
        .setOut(new PrintWriter(help, true, UTF_8))
        .setErr(new PrintWriter(usage, true, UTF_8))
        .setParameterExceptionHandler((mistake, arguments) -> reportUsage(mistake))
        .setExecutionExceptionHandler((failure, command, parsed) -> report(failure))
        .execute(args);
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String ours = Main.class.getPackage().getImplementationVersion();
      return new String[] {"flink-grok " + ours + ", with Flink " + FlinkVersion.current()};
    }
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
    if (thrown instanceof CommandFailure failure) {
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
