package io.github.flinkgrok.cli.suggest.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.parse.parsers.FieldParser;
import io.github.flinkgrok.parse.parsers.ParserSettings;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Runs one of the core's parsers on single texts. */
record ParserTrial(FieldParser parser) {
  ParserTrial(ParserSettings settings) {
    this(settings.newParser());
  }

  /** The text's fields in order; none if the parser does not read it. */
  List<Map.Entry<String, String>> fields(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    parser.parse(bytes, 0, bytes.length);
    Fields fields = parser.fields();
    return IntStream.range(0, fields.size())
        .mapToObj(i -> Map.entry(fields.name(i), fields.text(i)))
        .toList();
  }

  boolean reads(String text) {
    return !fields(text).isEmpty();
  }
}
