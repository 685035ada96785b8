package io.github.flinkgrok.convert;

import io.github.flinkgrok.convert.cribl.Cribl;
import io.github.flinkgrok.convert.drill.Drill;
import io.github.flinkgrok.convert.logstash.Logstash;
import io.github.flinkgrok.convert.script.Locations;
import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.convert.source.Documents;
import io.github.flinkgrok.convert.source.SourceFile;
import io.github.flinkgrok.convert.tailpipe.Tailpipe;
import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells the system of each file by its content, and hands the files to that system's converter. */
public final class Converter {
  private static final Pattern START_OF_SQL =
      Pattern.compile("(?i)(?:create|select|use|alter|set)\\s");
  private static final Pattern START_OF_LOGSTASH =
      Pattern.compile("(?:input|filter|output)\\s*\\{");
  private static final Pattern START_OF_HCL = Pattern.compile("\\w+[ \\t]+[\"\\w][^\\n:]*\\{");

  private final List<SourceFile> drillSchemas = new ArrayList<>();
  private final List<ConfigNode> drillConfigs = new ArrayList<>();
  private final List<ConfigNode> cribl = new ArrayList<>();
  private final List<SourceFile> logstash = new ArrayList<>();
  private final List<SourceFile> tailpipe = new ArrayList<>();

  private Converter() {}

  /**
   * Converts the files of one system.
   *
   * @param fields what the input of a Logstash or Cribl pipeline gives every event
   * @param skipUnsupported whether the script may leave out what has no translation
   * @throws SpecException with what cannot be translated faithfully
   */
  public static Script convert(
      List<String> files,
      Locations locations,
      Map<String, String> fields,
      boolean skipUnsupported) {
    Converter converter = new Converter();
    Script script = new Script(files);
    files.stream()
        .distinct()
        .forEach(file -> script.passes(() -> converter.add(SourceFile.read(file))));
    // Without one file, the others would get false messages about what is missing.
    script.check(skipUnsupported);
    script.passes(() -> converter.write(locations, fields, script));
    script.check(skipUnsupported);
    return script;
  }

  private void add(SourceFile file) {
    if (file.name().endsWith(".py")) {
      throw file.line(1)
          .refuse(
              "Tabsdata's Python is not converted",
              "Its patterns run as they are; see docs/migration/tabsdata.md");
    } else if (file.startsWith(START_OF_LOGSTASH)) {
      logstash.add(file);
    } else if (file.startsWith(START_OF_SQL)) {
      drillSchemas.add(file);
    } else if (file.name().endsWith(".tpc") || file.startsWith(START_OF_HCL)) {
      tailpipe.add(file);
    } else {
      ConfigNode root = Documents.read(file);
      if (Cribl.recognises(root)) {
        cribl.add(root);
      } else if (Drill.recognises(root)) {
        drillConfigs.add(root);
      } else {
        throw root.line()
            .refuse(
                "This is no configuration that convert knows",
                "Give a Logstash pipeline, a Drill logRegex format or CREATE SCHEMA, a Cribl rule"
                    + " set or pipeline, or Tailpipe's HCL; docs/migration/ shows the way from other systems");
      }
    }
    if (Stream.of(isDrill(), !logstash.isEmpty(), !cribl.isEmpty(), !tailpipe.isEmpty())
            .filter(is -> is)
            .count()
        > 1) {
      throw file.line(1)
          .refuse("This file is of another system than those before it", "Convert it by itself");
    }
  }

  private boolean isDrill() {
    return !drillConfigs.isEmpty() || !drillSchemas.isEmpty();
  }

  private void write(Locations locations, Map<String, String> fields, Script script) {
    if ((locations.patterns() != null || !fields.isEmpty())
        && cribl.isEmpty()
        && logstash.isEmpty()) {
      throw new SpecException("--patterns and --field are only for Logstash's and Cribl's files.");
    }
    if (locations.output() != null && tailpipe.isEmpty()) {
      throw new SpecException("--output is only for Tailpipe's files.");
    }
    if (isDrill()) {
      Drill.convert(drillConfigs, drillSchemas, locations, script);
    } else if (!cribl.isEmpty()) {
      Cribl.convert(cribl, locations, fields, script);
    } else if (!logstash.isEmpty()) {
      Logstash.convert(logstash, locations, fields, script);
    } else {
      Tailpipe.convert(tailpipe, locations, script);
    }
  }
}
