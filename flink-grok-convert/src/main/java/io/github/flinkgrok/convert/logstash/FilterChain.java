package io.github.flinkgrok.convert.logstash;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.convert.flow.Flow;
import io.github.flinkgrok.convert.flow.Flow.ParseResult;
import io.github.flinkgrok.convert.flow.Guard;
import io.github.flinkgrok.convert.script.SourceTable;
import java.util.List;
import java.util.Map;

/**
 * Translates filters and conditionals, in order.
 *
 * @param reached collects the filters that some event can reach
 */
record FilterChain(LogstashEvent event, SourceTable table, ReachedFilters reached) {
  private static final ParseResult SUCCESS = new ParseResult(Guard.ALWAYS, Guard.NEVER);
  private static final Map<String, String> FAILURE_TAGS =
      Map.of(
          "grok", "_grokparsefailure",
          "dissect", "_dissectfailure",
          "json", "_jsonparsefailure",
          "csv", "_csvparsefailure",
          "date", "_dateparsefailure");

  void translate(List<Element> elements) {
    for (Element element : elements) {
      if (element instanceof Element.Conditional conditional) {
        event.flow.choose(conditional.cases().stream().map(this::branch).toList());
      } else {
        filter((Plugin) element);
      }
    }
  }

  private Flow.Branch branch(Element.Case each) {
    Element.Syntax condition = each.condition();
    Guard guard =
        condition == null
            ? Guard.ALWAYS
            : event.flow.condition(
                each.line(),
                "the condition",
                () -> new Conditionals(event, each.line()).guard(condition));
    return new Flow.Branch(each.line(), guard, () -> translate(each.body()));
  }

  private void filter(Plugin plugin) {
    reached.add(plugin);
    Flow flow = event.flow;
    ParseResult result =
        flow.translate(
                plugin.line(),
                "the filter " + quote(plugin.name()),
                OtherFilters.maySet(plugin),
                () -> {
                  ParseResult own = run(plugin);
                  String tag = FAILURE_TAGS.get(plugin.name());
                  if (tag != null) {
                    flow.when(
                        own.missed(),
                        () -> plugin.texts("tag_on_failure", tag).forEach(event::addTag));
                  }
                  return own;
                })
            .orElse(new ParseResult(Guard.UNKNOWN, Guard.UNKNOWN));
    flow.when(result.matched(), () -> event.decorate(plugin));
  }

  private ParseResult run(Plugin plugin) {
    ParsingFilters parsers = new ParsingFilters(event, table);
    return switch (plugin.name()) {
      case "grok" -> parsers.grok(plugin);
      case "dissect" -> parsers.dissect(plugin);
      case "kv" -> parsers.kv(plugin);
      case "json" -> parsers.json(plugin);
      case "csv" -> parsers.csv(plugin);
      case "date" -> DateFilter.translate(plugin, event);
      case "mutate" -> {
        new Mutate(event, plugin).translate();
        yield SUCCESS;
      }
      case "drop" -> {
        if (!plugin.text("percentage", "100").equals("100")) {
          throw plugin
              .lineOf("percentage")
              .refuse(
                  "Dropping at random has no translation", "Write RAND() in a query on the view");
        }
        plugin.allowOnly(LogstashEvent.DECORATIONS, "percentage");
        event.flow.drop();
        yield SUCCESS;
      }
      default ->
          throw plugin
              .line()
              .refuse(
                  "The filter " + quote(plugin.name()) + " has no translation",
                  "Do its work in a query on the view");
    };
  }
}
