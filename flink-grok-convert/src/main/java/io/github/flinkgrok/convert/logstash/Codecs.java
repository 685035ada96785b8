package io.github.flinkgrok.convert.logstash;

import static io.github.flinkgrok.event.Messages.quote;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An input's codec, as the table's breaker. */
final class Codecs {
  private Codecs() {}

  static boolean isJson(Plugin codec) {
    return codec.name().matches("json|json_lines");
  }

  /**
   * The options for a codec, by their keys without {@code grok.}.
   *
   * @param messages whether the input has messages, and not lines
   */
  static Map<String, String> options(Plugin codec, boolean messages) {
    Map<String, String> options = new LinkedHashMap<>();
    switch (codec.name()) {
      case "plain", "line", "json", "json_lines" -> codec.allowOnly(List.of(), "charset", "format");
      case "multiline" -> multiline(codec, options);
      default ->
          throw codec
              .line()
              .refuse(
                  "The codec "
                      + quote(codec.name())
                      + " has no translation; plain, line, json, json_lines and multiline have",
                  "Set the table's breaker or parser by hand");
    }
    if (isJson(codec)) {
      // A message may be an array, or an object on several lines.
      options.put("breaker", messages && codec.name().equals("json") ? "json-array" : "json");
    } else if (messages && codec.name().equals("line")) {
      options.put("breaker", "line");
    }
    if (codec.has("charset")) {
      options.put("charset", codec.required("charset"));
    }
    return options;
  }

  private static void multiline(Plugin codec, Map<String, String> options) {
    codec.allowOnly(
        List.of(),
        "pattern",
        "what",
        "negate",
        "patterns_dir",
        "charset",
        "multiline_tag",
        "max_lines",
        "max_bytes",
        "auto_flush_interval");
    String pattern = codec.required("pattern");
    boolean negate = codec.flag("negate", false);
    String what = codec.required("what");
    boolean oneWay = !pattern.contains("|");
    if (what.equals("previous")) {
      // Logstash searches the whole line.
      String found = oneWay && pattern.startsWith("^") ? pattern : ".*?(?:" + pattern + ")";
      options.put("breaker", "starts-with");
      options.put("breaker.starts-with", negate ? found : "(?!" + found + ")");
    } else if (what.equals("next") && oneWay && pattern.matches("[^^%(]*\\$")) {
      options.put("breaker", "regex");
      options.put(
          "breaker.regex", (negate ? "(?<=" : "(?<!") + RubyRegex.forJava(pattern) + ")\\n");
    } else {
      throw codec
          .lineOf("what")
          .refuse(
              "'what' has a translation as previous, or as next with a plain regex for a line's end",
              "Write the table's breaker by hand");
    }
    if (codec.has("auto_flush_interval")) {
      options.put("breaker.flush-timeout", codec.required("auto_flush_interval") + " s");
    }
  }
}
