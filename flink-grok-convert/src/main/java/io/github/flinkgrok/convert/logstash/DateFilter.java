package io.github.flinkgrok.convert.logstash;

import io.github.flinkgrok.convert.flow.Flow;
import io.github.flinkgrok.convert.flow.Guard;
import io.github.flinkgrok.convert.flow.Kind;
import io.github.flinkgrok.convert.flow.Term;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code date} filter, as a time column of the table. */
final class DateFilter {
  private static final Pattern JODA_PART = Pattern.compile("'[^']*+'|[yY]++|x++");

  private DateFilter() {}

  static Flow.ParseResult translate(Plugin plugin, LogstashEvent event) {
    plugin.allowOnly(
        LogstashEvent.DECORATIONS, "match", "target", "timezone", "locale", "tag_on_failure");
    List<String> match = plugin.texts("match");
    if (match.size() < 2) {
      throw plugin.lineOf("match").refuse("'match' needs a field and a format", "Add them");
    }
    String target = LogstashEvent.target(plugin.text("target", LogstashEvent.TIMESTAMP));
    Term source = event.getExpected(match.get(0));
    List<String> formats = match.stream().skip(1).map(DateFilter::format).distinct().toList();
    Map<String, String> language = new TreeMap<>();
    // A zone that is not needed is left out, so that it cannot conflict with another filter's.
    if (!formats.stream().allMatch(format -> format.matches("UNIX(?:_MS)?|.*[^']Z+"))) {
      language.put("timezone", zone(plugin.text("timezone", "UTC")));
    }
    // English names are read in every locale.
    if (!plugin.text("locale", "en").matches("(?i)en(?:[-_].*)?")) {
      language.put("locale", plugin.required("locale").replace('_', '-'));
    }
    Term time = source.kind() == Kind.TIME ? source : event.flow.time(source, formats, language);
    if (!source.equals(Term.UNSET)) {
      event.flow.change(
          target, old -> Term.first(time, old.kind() == Kind.TIME ? old : Term.UNSET));
    }
    Guard matched = Guard.isSet(time);
    return new Flow.ParseResult(matched, Guard.and(Guard.isFilled(source), Guard.not(matched)));
  }

  /** Joda-Time also knows three zones by their abbreviations, as fixed offsets. */
  private static String zone(String joda) {
    return Map.of("EST", "-05:00", "MST", "-07:00", "HST", "-10:00").getOrDefault(joda, joda);
  }

  /** Joda-Time's {@code Y} is the year, and its {@code x} the year of the week. */
  static String format(String joda) {
    if (joda.matches("ISO8601|UNIX|UNIX_MS|TAI64N")) {
      return joda;
    }
    return JODA_PART
        .matcher(joda)
        .replaceAll(
            found -> {
              String part = found.group();
              return part.startsWith("'")
                  ? Matcher.quoteReplacement(part)
                  : (part.startsWith("x") ? "Y" : "y").repeat(part.length() == 2 ? 2 : 4);
            });
  }
}
