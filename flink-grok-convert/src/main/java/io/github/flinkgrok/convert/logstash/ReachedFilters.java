package io.github.flinkgrok.convert.logstash;

import static io.github.flinkgrok.event.Messages.printable;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.convert.script.Script;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Which filters an event can reach. A condition that never holds leaves its filters out. */
final class ReachedFilters {
  private static final Set<String> PARSERS = Set.of("grok", "dissect", "kv", "json", "csv");

  private final List<Plugin> all;
  private final Set<Plugin> reached = new HashSet<>();
  private final Set<String> expectedFields = new LinkedHashSet<>();

  ReachedFilters(List<Plugin> all) {
    this.all = all;
  }

  void add(Plugin filter) {
    reached.add(filter);
  }

  /** Takes what the conditions expect of the input, as arguments of {@code --field}. */
  void expect(List<String> fields) {
    expectedFields.addAll(fields);
  }

  /** Whether the pipeline has parsers, and no event reaches any of them. */
  boolean missesAllParsers() {
    return !parsers().isEmpty() && parsers().stream().noneMatch(reached::contains);
  }

  private List<Plugin> parsers() {
    return all.stream().filter(filter -> PARSERS.contains(filter.name())).toList();
  }

  void report(Script script) {
    List<Plugin> missed = all.stream().filter(filter -> !reached.contains(filter)).toList();
    if (missesAllParsers()) {
      script.refuse(
          parsers()
              .get(0)
              .line()
              .refuse(
                  "No event would reach this or any other parser, as their conditions never hold",
                  advice()));
    } else if (!missed.isEmpty()) {
      script.note(
          missed.get(0).line(),
          missed.stream()
              .map(filter -> filter.name() + " (line " + filter.line().number() + ")")
              .collect(
                  joining(", ", "No event reaches these filters, so they are left out: ", ".")));
    }
  }

  private String advice() {
    if (expectedFields.isEmpty()) {
      return "Check the input's type and tags, and any --field, against them";
    }
    return expectedFields.stream()
        .map(field -> "--field " + printable(field))
        .collect(
            joining(
                ", ",
                "Give what the input would (",
                "), or give it codec => json if each line is a JSON event"));
  }
}
