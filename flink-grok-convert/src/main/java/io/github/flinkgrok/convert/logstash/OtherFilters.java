package io.github.flinkgrok.convert.logstash;

import static io.github.flinkgrok.convert.logstash.LogstashEvent.mayBe;

import io.github.flinkgrok.event.SpecException;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which fields a filter may set, for when it is left out. Where that is not known, any. */
final class OtherFilters {
  private static final Pattern RUBY_SET =
      Pattern.compile(
          "\\bevent\\.(?:set|remove)\\(\\s*+\\\\?[\"']([^\"'#\\\\]++)\\\\?[\"']\\s*+[,)]");

  private OtherFilters() {}

  static Predicate<String> maySet(Plugin plugin) {
    try {
      // A filter's own tags are named after it, such as _geoip_lookup_failure.
      Predicate<String> fields = fields(plugin).or(Tags.startingWith("_" + plugin.name()));
      return plugin.texts("tag_on_failure").stream()
          .map(Tags::startingWith)
          .reduce(fields, Predicate::or);
    } catch (SpecException settingsAreNotValid) {
      return name -> true;
    }
  }

  private static Predicate<String> fields(Plugin plugin) {
    return switch (plugin.name()) {
      case "drop", "sleep", "throttle", "cidr" -> name -> false;
      case "date" -> mayBe(plugin.text("target", LogstashEvent.TIMESTAMP));
      case "geoip" ->
          plugin.has("target")
              ? mayBe(plugin.required("target"))
              : name -> name.matches("(?s)geoip(?:\\..*)?|.*\\.(?:geo|as)(?:\\..*)?");
      case "useragent" ->
          plugin.has("target")
              ? mayBe(plugin.required("target"))
              : name ->
                  name.matches(
                      "(?s).*(?:name|version|major|minor|patch|build|device|os|os_full)|user_agent.*");
      case "syslog_pri" ->
          name ->
              name.matches(
                  "syslog_(?:facility|severity)(?:_code)?|log\\.syslog\\.(?:facility|severity).*");
      case "translate" ->
          mayBe(plugin.text("target", plugin.text("destination", "translation")))
              .or(name -> !plugin.has("target") && !plugin.has("destination"));
      case "fingerprint" -> mayBe(plugin.text("target", "fingerprint")).or("event.hash"::equals);
      case "urldecode" ->
          mayBe(plugin.text("field", "message")).or(name -> plugin.flag("all_fields", false));
      case "dns" ->
          anyOf(Stream.concat(plugin.texts("resolve").stream(), plugin.texts("reverse").stream()));
      case "uuid", "kv", "json", "csv", "tld" ->
          plugin.has("target") ? mayBe(plugin.required("target")) : name -> true;
      case "ruby" -> ruby(plugin.text("code", "event"));
      default -> name -> true;
    };
  }

  /** Known only if the code does nothing with the event but get, set and remove named fields. */
  private static Predicate<String> ruby(String code) {
    String rest =
        RUBY_SET
            .matcher(code)
            .replaceAll("")
            .replaceAll("\\bevent\\.(?:get\\(|include\\?|cancel\\b)", "");
    return rest.contains("event")
        ? name -> true
        : anyOf(RUBY_SET.matcher(code).results().map(found -> found.group(1)));
  }

  private static Predicate<String> anyOf(Stream<String> references) {
    List<Predicate<String>> fields = references.map(LogstashEvent::mayBe).toList();
    return name -> fields.stream().anyMatch(field -> field.test(name));
  }
}
