package io.github.flinkgrok.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.cli.explain.Findings;
import io.github.flinkgrok.cli.explain.Report;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.Parser;
import java.util.concurrent.Callable;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "explain",
    description = "Show what an expression makes of a line, and why it rejects others.",
    footer =
        "%nExample:%n  flink-grok explain --pattern '%%{COMBINEDAPACHELOG}' examples/access.log",
    sortOptions = false,
    sortSynopsis = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ExplainCommand implements Callable<Integer> {
  @ParentCommand private Main main;
  @Mixin private ParseArguments arguments;

  @Override
  public Integer call() {
    ParserRun run = new ParserRun(arguments);
    Findings findings = new Findings(run.plan);
    run.read(
        main,
        new ParserRun.Results() {
          @Override
          public void row(RowData row, Event event, Parser parser) {
            findings.addRow(row, event, parser);
          }

          @Override
          public void reject(Reject reject, @Nullable Event event, Parser parser) {
            findings.addReject(reject, event, parser);
          }
        });
    byte[] report = new Report(main.terminal.colour()).of(findings).getBytes(UTF_8);
    main.out.write(report, 0, report.length);
    run.failWithoutRows();
    return ExitCode.OK;
  }
}
