package io.github.flinkgrok.cli;

import io.github.flinkgrok.cli.output.JsonLines;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.Parser;
import io.github.flinkgrok.parse.plan.Plan;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.flink.table.data.RowData;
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
  @ParentCommand private Main main;
  @Mixin private ParseArguments arguments;

  @Override
  public Integer call() {
    ParserRun run = new ParserRun(arguments);
    run.read(main, new Printer(new JsonLines(main.out, run.plan.rowType()), keptColumns(run.plan)));
    run.failWithoutRows();
    if (run.rejects() > 0) {
      main.err.println(run.rows() + " parsed, " + run.rejects() + " rejected.");
    }
    return ExitCode.OK;
  }

  /** The positions of the columns that have {@code keep-on-reject}. */
  private static List<Integer> keptColumns(Plan plan) {
    return plan.selected.stream()
        .filter(i -> plan.columns.get(i).values().anyMatch(each -> each.options().keepOnReject()))
        .toList();
  }

  private record Printer(JsonLines json, List<Integer> kept) implements ParserRun.Results {
    @Override
    public void row(RowData row, Event event, Parser parser) {
      json.write(row);
    }

    @Override
    public void rejectRow(Reject reject, RowData row) {
      json.write(reject, row, kept);
    }

    @Override
    public void flush() {
      json.flush();
    }
  }
}
