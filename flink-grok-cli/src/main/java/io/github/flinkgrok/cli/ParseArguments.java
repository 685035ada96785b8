package io.github.flinkgrok.cli;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.ColumnList;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.parse.plan.Binding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A spec, its columns and its inputs: the arguments of every command that runs a parser. */
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields.
final class ParseArguments {
  @Option(names = "--pattern", paramLabel = "P", description = "A grok expression.")
  private @Nullable String pattern;

  @Option(names = "--regex", paramLabel = "R", description = "A plain regex instead.")
  private @Nullable String regex;

  @Option(names = "--dissect", paramLabel = "D", description = "A dissect expression instead.")
  private @Nullable String dissect;

  @Option(
      names = "--parser",
      paramLabel = "NAME",
      description = "A parser instead: kv, logfmt, json, csv, syslog or cef.")
  private @Nullable String parser;

  @Option(
      names = "--columns",
      paramLabel = "DDL",
      description = "Such as 'verb STRING, response INT'. Otherwise each field is a column.")
  private @Nullable String columns;

  @Option(
      names = "-D",
      paramLabel = "key=value",
      description = "Any option, such as grok.timezone=Europe/Berlin.")
  private List<String> pairs = new ArrayList<>();

  @Parameters(
      paramLabel = "FILE",
      description = "Logs, which may be compressed. None, or -, is standard input.")
  private List<String> files = new ArrayList<>();

  ResolvedSpec spec() {
    Map<String, String> options = new HashMap<>();
    put(options, "grok.pattern", pattern);
    put(options, "grok.regex", regex);
    put(options, "grok.dissect", dissect);
    put(options, "grok.parser", parser);
    for (String pair : pairs) {
      String[] keyAndValue = pair.split("=", 2);
      if (keyAndValue.length < 2) {
        throw CommandFailure.usage("-D takes key=value, not " + quote(pair) + ".");
      }
      put(options, keyAndValue[0], keyAndValue[1]);
    }
    return ResolvedSpec.fromOptions(options, BreakerType.LINE);
  }

  /** The command line always receives rejects. */
  Binding binding() {
    return (columns == null ? Binding.derived() : Binding.declared(ColumnList.parse(columns)))
        .withRejectsReceived();
  }

  List<CommandInput> inputs() {
    return files.isEmpty()
        ? List.of(CommandInput.STANDARD)
        : files.stream().map(CommandInput::new).toList();
  }

  private static void put(Map<String, String> options, String key, @Nullable String value) {
    if (value != null && options.put(key, value) != null) {
      throw CommandFailure.usage("Option " + quote(key) + " is given twice.");
    }
  }
}
