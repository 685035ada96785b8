package io.github.flinkgrok.cli;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.cli.output.JsonLines;
import io.github.flinkgrok.config.GrokSpec;
import io.github.flinkgrok.decode.Compression;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.files.RowDataSink;
import io.github.flinkgrok.parse.Parser;
import io.github.flinkgrok.parse.Plan;
import io.github.flinkgrok.parse.RejectCounter;
import io.github.flinkgrok.parse.TooManyRejectsException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "parse",
    description = "Parse files or standard input, with no cluster, into one JSON object per event.",
    footer = "%nExample:%n  flink-grok parse --pattern '%%{COMBINEDAPACHELOG}' examples/access.log",
    sortOptions = false,
    sortSynopsis = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ParseCommand implements Callable<Integer> {
  private static final int CHUNK_BYTES = 64 * 1024;

  @ParentCommand private Main main;
  @Mixin private ParseArguments arguments;

  private long rows;
  private long rejects;

  @Override
  public Integer call() {
    GrokSpec spec = arguments.spec();
    Plan plan = spec.bind(arguments.binding());
    List<Input> inputs = arguments.inputs();
    JsonLines json = new JsonLines(main.out, plan.rowType());
    for (Input input : inputs) {
      try (InputStream raw = input.open(main.in);
          InputStream text = Compression.open(input.name(), raw)) {
        read(text, spec.breaker().newBreaker(input.name()), new Printer(plan, input, json));
      } catch (IOException | TooManyRejectsException e) {
        throw Failure.job(String.valueOf(e.getMessage()));
      } finally {
        json.flush();
      }
    }
    if (rows == 0) {
      throw Failure.job(
          "No event was parsed: "
              + (rejects == 0 ? "the input holds none." : rejects + " rejected."));
    }
    if (rejects > 0) {
      main.err.println(rows + " parsed, " + rejects + " rejected.");
    }
    return ExitCode.OK;
  }

  /** Prints what each read brings, so that {@code tail -f} can be piped in. */
  private static void read(InputStream text, Breaker breaker, Printer printer) throws IOException {
    byte[] chunk = new byte[CHUNK_BYTES];
    for (int length = text.read(chunk); length >= 0; length = text.read(chunk)) {
      breaker.feed(chunk, 0, length, printer);
      printer.json.flush();
    }
    breaker.finish(printer);
  }

  /** Prints the events of one input. */
  private final class Printer implements EventSink {
    private final Parser parser;
    private final RowDataSink sink;
    private final RejectCounter counter;
    private final JsonLines json;

    Printer(Plan plan, Input input, JsonLines json) {
      parser = plan.newParser();
      input.modificationTime().ifPresent(parser::timeReference);
      sink = new RowDataSink(plan.rowType());
      counter = plan.newFileCounter();
      this.json = json;
    }

    @Override
    public void event(Event event) {
      Reject reject = parser.parse(event, sink);
      if (reject == null) {
        rows++;
        json.write(sink.row());
      } else {
        reject(reject);
      }
    }

    @Override
    public void reject(Reject reject) {
      rejects++;
      counter.count(reject);
      json.write(reject);
    }
  }
}
