package io.github.flinkgrok.convert.logstash;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.convert.flow.Flow;
import io.github.flinkgrok.convert.flow.Guard;
import io.github.flinkgrok.convert.flow.Operator;
import io.github.flinkgrok.convert.flow.TableStep;
import io.github.flinkgrok.convert.flow.Term;
import io.github.flinkgrok.convert.script.Locations;
import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.script.SourceTable;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.convert.source.SourceFile;
import io.github.flinkgrok.event.SpecException;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a table and a view for each input of a pipeline, with the filters that its events meet.
 */
public final class Logstash {
  private static final int MOST_PLUGINS = 2_000;
  private static final int MOST_TABLES = 50;

  /** What the {@code syslog} input parses. A file has no priority. */
  private static final String SYSLOG_LINE = "(?:<%{POSINT:priority}>)?%{SYSLOGLINE}";

  private final List<Element> filters;
  private final Map<String, String> given;
  private final List<String> patterns;

  /**
   * An input with one place to read.
   *
   * @param path null for Kafka
   */
  private record Origin(Plugin input, @Nullable String path) {}

  private Logstash(List<Element> filters, Map<String, String> given, List<String> patterns) {
    this.filters = filters;
    this.given = given;
    this.patterns = patterns;
  }

  /**
   * Converts the files of one pipeline.
   *
   * @param given fields that every event has, besides those of its input
   */
  public static void convert(
      List<SourceFile> files, Locations locations, Map<String, String> given, Script script) {
    Map<String, List<Element>> sections = PipelineReader.read(files);
    Line start = files.get(0).line(1);
    List<Plugin> inputs = plugins(sections, "input");
    List<Plugin> filters = plugins(sections, "filter");
    List<Origin> origins = origins(inputs, locations, start, script);
    if (filters.size() > MOST_PLUGINS || origins.size() > MOST_TABLES) {
      throw start.refuse(
          "There are more than %s filters or %s paths and inputs"
              .formatted(MOST_PLUGINS, MOST_TABLES),
          "Divide the pipeline");
    }
    plugins(sections, "output").stream()
        .findFirst()
        .ifPresent(
            output ->
                script.note(
                    output.line(),
                    "Outputs are not converted: the script ends in a query. INSERT its rows into a table of yours."));
    List<String> patterns =
        locations.patterns() != null
            ? List.of(Locations.absolute(locations.patterns()))
            : patternFolders(
                Stream.concat(
                    origins.stream().map(origin -> origin.input.codec("plain")), filters.stream()),
                script);
    Logstash logstash = new Logstash(sections.getOrDefault("filter", List.of()), given, patterns);
    ReachedFilters reached = new ReachedFilters(filters);
    for (Origin origin :
        locations.logs() == null ? origins : List.of(logstash.standIn(origins, filters, script))) {
      logstash.write(origin, reached, script);
    }
    reached.report(script);
  }

  /** The input that {@code --path} replaces: the first whose events reach a parser. */
  private Origin standIn(List<Origin> origins, List<Plugin> plugins, Script script) {
    if (origins.size() == 1) {
      return origins.get(0);
    }
    Origin chosen =
        origins.stream()
            .filter(origin -> reachesParser(origin, plugins))
            .findFirst()
            .orElse(origins.get(0));
    for (Origin other : origins) {
      if (!other.equals(chosen)) {
        script.note(
            other.input.line(),
            "--path stands in for the input %s at %s, so the input %s at %s is not read."
                .formatted(
                    quote(chosen.input.name()),
                    chosen.input.line(),
                    quote(other.input.name()),
                    other.input.line()));
      }
    }
    return chosen;
  }

  private boolean reachesParser(Origin origin, List<Plugin> plugins) {
    ReachedFilters reached = new ReachedFilters(plugins);
    Script trial = new Script(List.of());
    translate(origin, codec(origin, trial), reached, trial);
    return !reached.missesAllParsers();
  }

  private static List<Plugin> plugins(Map<String, List<Element>> sections, String name) {
    return sections.getOrDefault(name, List.of()).stream().flatMap(Element::plugins).toList();
  }

  private static List<Origin> origins(
      List<Plugin> inputs, Locations locations, Line start, Script script) {
    if (inputs.isEmpty() || locations.logs() != null) {
      String logs = locations.logsOr(Optional.empty(), start);
      return (inputs.isEmpty() ? List.of(Plugin.empty("", start)) : inputs)
          .stream().limit(MOST_TABLES).map(input -> new Origin(input, logs)).toList();
    }
    List<Origin> origins = new ArrayList<>();
    List<SpecException> others = new ArrayList<>();
    for (Plugin input : inputs) {
      switch (input.name()) {
        case "file" -> Inputs.paths(input).forEach(path -> origins.add(new Origin(input, path)));
        case "kafka" -> origins.add(new Origin(input, null));
        default ->
            others.add(
                input
                    .line()
                    .refuse(
                        "The input "
                            + quote(input.name())
                            + " has no translation; file and kafka have",
                        "Add --path with a file or folder of its logs"));
      }
    }
    if (origins.isEmpty()) {
      others.forEach(script::refuse);
      // The filters are still translated, so that this run names their problems too.
      return List.of(new Origin(inputs.get(0), "/"));
    }
    others.forEach(script::unsupported);
    return origins;
  }

  /**
   * Each {@code patterns_dir} that exists, here or beside its file. Logstash passes over others.
   */
  private static List<String> patternFolders(Stream<Plugin> plugins, Script script) {
    Set<String> folders = new LinkedHashSet<>();
    for (Plugin plugin : plugins.toList()) {
      for (String written : plugin.texts("patterns_dir")) {
        Stream.of(
                new File(written),
                new File(new File(plugin.line().file()).getAbsoluteFile().getParent(), written))
            .filter(File::exists)
            .findFirst()
            .ifPresentOrElse(
                folder -> folders.add(Locations.absolute(folder.getPath())),
                () ->
                    script.hint(
                        "The patterns_dir "
                            + printable(written)
                            + " does not exist here. Name its patterns with --patterns."));
      }
    }
    return List.copyOf(folders);
  }

  private void write(Origin origin, ReachedFilters reached, Script script) {
    LogstashEvent event = translate(origin, codec(origin, script), reached, script);
    event.flow.set(Tags.FIELD, event.tags.list());
    event.flow.write(script.newName("parsed"), name -> !name.startsWith("@metadata"));
  }

  private Plugin codec(Origin origin, Script script) {
    Plugin input = origin.input;
    Plugin codec = input.codec(input.name().matches("redis|rabbitmq|sqs") ? "json" : "plain");
    // Beats send fields with each line, and so may an input that is not among the files.
    if (input.name().matches("|beats|elastic_agent|pipeline")
        && !input.has("codec")
        && translate(origin, codec, new ReachedFilters(List.of()), new Script(List.of()))
            .flow
            .lacksFields()) {
      script.note(
          input.line(),
          "No filter would parse a plain line, as they need fields from the input. So each line is read as a"
              + " JSON event with its text in 'message'. For plain lines, give those fields with --field NAME=VALUE.");
      return Plugin.empty("json", input.line());
    }
    return codec;
  }

  private LogstashEvent translate(
      Origin origin, Plugin codec, ReachedFilters reached, Script script) {
    SourceTable table = table(origin, codec, script);
    Line line = origin.input.line();
    boolean json = Codecs.isJson(codec);
    TableStep input = json ? new TableStep(line).takesNames(name -> true) : new TableStep(line);
    Flow flow = new Flow(table, input, script, List.of(LogstashEvent.TIMESTAMP, "message"));
    LogstashEvent event = new LogstashEvent(flow);
    if (json) {
      event.parsedJson("");
    } else {
      flow.set("message", flow.rawAs("message"));
    }
    flow.attempt(
        codec.line(),
        "the codec",
        name -> true,
        () ->
            table.checkedOptions(
                codec.line(), "the codec", Codecs.options(codec, origin.path == null)));
    flow.attempt(line, "the input", name -> true, () -> addInputFields(origin, codec, event));
    FilterChain chain = new FilterChain(event, table, reached);
    if (origin.input.name().equals("syslog")) {
      chain.translate(syslogFilters(origin.input));
    }
    chain.translate(filters);
    reached.expect(flow.expectedFields());
    return event;
  }

  private SourceTable table(Origin origin, Plugin codec, Script script) {
    Plugin input = origin.input;
    String name = script.newName("events");
    SourceTable table =
        origin.path == null ? new SourceTable(name) : new SourceTable(name, origin.path);
    if (origin.path == null) {
      Inputs.kafka(input, codec.name().equals("multiline"), table, script);
    } else if (input.name().equals("file")) {
      Inputs.file(input, table, script);
    }
    // Logstash's parsers set no field for an empty value.
    table.option(input.line(), "the input", "null-if", "");
    if (!patterns.isEmpty()) {
      table.sharedOption(input.line(), "patterns-path", String.join(",", patterns));
    }
    return table;
  }

  private void addInputFields(Origin origin, Plugin codec, LogstashEvent event) {
    Plugin input = origin.input;
    Flow flow = event.flow;
    given.forEach(
        (name, value) -> {
          if (name.equals(Tags.FIELD)) {
            List.of(value.split(",", -1)).forEach(event::addTag);
          } else {
            flow.set(LogstashEvent.target(name), Term.text(value));
          }
        });
    if (input.name().equals("file")) {
      flow.setDefault("path", new Term.FilePath("_path"));
      flow.offer("log.file.path", new Term.FilePath("_path"));
    }
    if (input.has("type")) {
      flow.setDefault("type", Term.text(input.required("type")));
    }
    input
        .pairs("add_field")
        .forEach(pair -> pair.values().forEach(value -> event.addField(pair.key(), value)));
    String joined =
        codec.name().equals("multiline") ? codec.text("multiline_tag", "multiline") : "";
    if (!joined.isEmpty()) {
      flow.when(Guard.check(flow.raw(), Operator.INCLUDES, "\n"), () -> event.addTag(joined));
    }
    input.texts("tags").forEach(event::addTag);
  }

  /** The {@code syslog} input is a grok and a date filter. */
  private static List<Element> syslogFilters(Plugin input) {
    Line line = input.line();
    Map<String, List<String>> grok =
        Map.of(
            "match", List.of("message", input.text("grok_pattern", SYSLOG_LINE)),
            "overwrite", List.of("message"),
            "tag_on_failure", List.of("_grokparsefailure_sysloginput"));
    Map<String, List<String>> date =
        Map.of(
            "match", List.of("timestamp", "MMM d HH:mm:ss", "ISO8601"),
            "timezone", input.texts("timezone"));
    return List.of(Plugin.of("grok", line, grok), Plugin.of("date", line, date));
  }
}
