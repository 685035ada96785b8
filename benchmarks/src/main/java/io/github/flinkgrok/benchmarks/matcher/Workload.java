package io.github.flinkgrok.benchmarks.matcher;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.flinkgrok.benchmarks.Logs;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An expression, and the lines to search. */
public record Workload(String name, Dialect dialect, String expression, List<String> lines) {
  static final String ACCESS_PATTERN = "%{COMBINEDAPACHELOG}";

  public static List<Workload> all() throws IOException {
    Optional<Path> file = Logs.shared("workloads.json");
    if (file.isEmpty()) {
      List<String> lines = Logs.generatedAccess();
      List<String> cutOff =
          lines.stream().map(line -> line.substring(0, line.indexOf('"'))).toList();
      return List.of(
          new Workload("access", Dialect.GROK, ACCESS_PATTERN, lines),
          new Workload("miss", Dialect.GROK, ACCESS_PATTERN, cutOff));
    }
    List<Workload> all = new ArrayList<>();
    for (JsonNode each : new ObjectMapper().readTree(file.get().toFile())) {
      boolean grok = each.has("pattern");
      all.add(
          new Workload(
              each.get("name").asText(),
              grok ? Dialect.GROK : Dialect.REGEX,
              each.get(grok ? "pattern" : "regex").asText(),
              Files.readAllLines(file.get().resolveSibling(each.get("file").asText()))));
    }
    return all;
  }

  static Workload named(String name) throws IOException {
    return all().stream().filter(each -> each.name.equals(name)).findFirst().orElseThrow();
  }

  ExpressionSpec spec() {
    return ExpressionSpec.of(dialect, expression, PatternLibrary.builtIn(), Extent.ANYWHERE);
  }
}
