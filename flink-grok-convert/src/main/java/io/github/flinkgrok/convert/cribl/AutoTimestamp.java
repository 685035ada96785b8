package io.github.flinkgrok.convert.cribl;

import static io.github.flinkgrok.convert.cribl.Functions.text;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.breaker.settings.Rule;
import io.github.flinkgrok.config.JsRegex;
import io.github.flinkgrok.convert.flow.Flow;
import io.github.flinkgrok.convert.flow.Kind;
import io.github.flinkgrok.convert.flow.TableStep;
import io.github.flinkgrok.convert.flow.Term;
import io.github.flinkgrok.convert.script.SourceTable;
import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.event.SpecException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The Auto Timestamp function, as the settings of the table's one search for {@code _time}. */
final class AutoTimestamp {
  private static final Term FOUND = new Term.Reserved("_time", Kind.TIME);

  /** An escape, a character class, or the start of a capturing group. */
  private static final Pattern TOKEN =
      Pattern.compile("(?s)\\\\.|\\[(?:\\\\.|[^]\\\\])*+]|\\((?!\\?)|\\(\\?<\\w++>");

  private final Flow flow;
  private final SourceTable table;
  private final List<Rule> rules;
  private boolean searchIsSet;

  AutoTimestamp(Flow flow, SourceTable table, List<Rule> rules) {
    this.flow = flow;
    this.table = table;
    this.rules = rules;
  }

  /**
   * @param always whether every event reaches the function
   */
  void add(ConfigNode conf, boolean always) {
    conf.allowOnly(
        "srcField",
        "dstField",
        "defaultTimezone",
        "timeExpression",
        "offset",
        "maxLen",
        "defaultTime",
        "latestDateAllowed",
        "earliestDateAllowed",
        "timestamps",
        "spacer");
    if (!text(conf, "timeExpression", "time.getTime()/1000")
            .replace(" ", "")
            .equals("time.getTime()/1000")
        || !text(conf, "offset", "0").equals("0")
        || !text(conf, "dstField", "_time").equals("_time")) {
      throw new SpecException(
          "Only the defaults of timeExpression, offset and dstField have a translation.");
    } else if (!always
        || searchIsSet
        || rules.stream().anyMatch(rule -> rule.cut().type() == BreakerType.TIMESTAMP)) {
      throw new SpecException(
          "A table searches for one time, in every event. This function has a filter, or another"
              + " function or a timestamp breaker searches too. Add a time column by hand.");
    }
    Term source = flow.get(conf.filled("srcField").map(Functions::fieldName).orElse("_raw"));
    if (source.equals(Term.UNSET)) {
      return;
    }
    Term time = Term.UNSET;
    int number = 0;
    for (ConfigNode additional : conf.list("timestamps")) {
      time = Term.first(time, additional(additional, source, "__timestamp_" + ++number));
    }
    setSearch(conf, source);
    flow.set("_time", Term.first(time, FOUND));
  }

  private void setSearch(ConfigNode conf, Term source) {
    Map<String, String> options = new LinkedHashMap<>();
    if (!source.equals(flow.raw())) {
      options.put("time.source", flow.keep(source));
    }
    String zone = text(conf, "defaultTimezone", "local");
    options.put("timezone", zone.matches("(?i)local|utc") ? "UTC" : zone);
    options.put("time.scan-bytes", text(conf, "maxLen", "150"));
    conf.filled("earliestDateAllowed").ifPresent(time -> options.put("time.earliest", time.text()));
    conf.filled("latestDateAllowed").ifPresent(time -> options.put("time.latest", time.text()));
    if (!rules.isEmpty()) {
      // These replace the rule's own.
      options.put("time.format", "auto");
      options.put("time.anchor", "^");
    }
    options.forEach((key, value) -> table.sharedOption(conf.line(), key, value));
    searchIsSet = true;
  }

  /** The time that a regex's first group holds. */
  private Term additional(ConfigNode additional, Term source, String field) {
    ConfigNode written = additional.require("regex");
    String regex = JsRegex.translate(written.text());
    List<MatchResult> groups =
        TOKEN.matcher(regex).results().filter(token -> token.group().startsWith("(")).toList();
    if (groups.size() != 1) {
      throw written
          .line()
          .refuse("The regex must have one capturing group", "Put it around the time");
    }
    MatchResult group = groups.get(0);
    TableStep step =
        new TableStep(written.line())
            .option(
                "regex",
                regex.substring(0, group.start())
                    + "(?<"
                    + field
                    + ">"
                    + regex.substring(group.end()));
    step.readCaptures(table);
    flow.parse(step, source, /* keepsEventKeys= */ false);
    return flow.time(flow.peek(field), List.of(additional.require("strptime").text()), Map.of());
  }
}
