package io.github.flinkgrok.examples;

import io.github.flinkgrok.cli.sql.Statement;
import io.github.flinkgrok.sql.GrokModule;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.ResultKind;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.TableResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/**
 * Runs a SQL script, statement by statement, with the {@code grok} module loaded. Within its string
 * literals, {@code ${input}} and {@code ${output}} stand for those arguments.
 */
@Command(name = "SqlScript")
public final class SqlScript extends Job {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(input|output)}");

  /** Flink leaves this statement to its clients. */
  private static final Pattern SET =
      Pattern.compile("(?is)SET\\s+'([^']*)'\\s*=\\s*'((?:[^']++|'')*+)'\\s*");

  private static final Pattern LOAD_GROK = Pattern.compile("(?i)LOAD\\s+MODULE\\s+`?grok`?\\s*");

  @Parameters(paramLabel = "SCRIPT", description = "A local file")
  String script = "";

  public static void main(String... arguments) throws Exception {
    new SqlScript().start(arguments);
  }

  @Override
  void run() throws Exception {
    Configuration settings = configuration();
    TableEnvironment tables = null;
    for (Statement statement : Statement.split(Files.readString(Path.of(script)))) {
      Matcher set = SET.matcher(fill(statement.sql()));
      if (set.matches()) {
        Configuration target = tables == null ? settings : tables.getConfig().getConfiguration();
        target.setString(set.group(1), set.group(2).replace("''", "'"));
      } else if (!LOAD_GROK.matcher(statement.sql()).matches()) {
        // As late as possible, because the runtime mode cannot change afterwards.
        if (tables == null) {
          tables = TableEnvironment.create(settings);
          tables.loadModule(GrokModule.NAME, new GrokModule());
        }
        finish(tables.executeSql(fill(statement.inPlace())));
      }
    }
  }

  private static void finish(TableResult result) throws Exception {
    result.await();
    if (result.getResultKind() == ResultKind.SUCCESS_WITH_CONTENT) {
      result.print();
    }
  }

  private String fill(String sql) {
    return VARIABLE
        .matcher(sql)
        .replaceAll(
            variable -> {
              String value = variable.group(1).equals("input") ? input : output;
              if (value == null) {
                throw new IllegalArgumentException("The script needs --output.");
              }
              return Matcher.quoteReplacement(value.replace("'", "''"));
            });
  }
}
