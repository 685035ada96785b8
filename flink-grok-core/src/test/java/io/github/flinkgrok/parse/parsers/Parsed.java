package io.github.flinkgrok.parse.parsers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.parse.BareWords;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs a parser for a test. */
final class Parsed {
  static final KvSettings KV = kv("", "=", "", BareWords.VALUE);
  static final KvSettings LOGFMT = kv("", "=", "", BareWords.KEY);

  private static final int[] CHARACTERS =
      "abnxuZ019  =\"'\\|[]:;,<>-\t\n\r\0é€😀".codePoints().toArray();

  private Parsed() {}

  /** An empty pair separator is any white space. */
  static KvSettings kv(String pair, String value, String trim, BareWords bareWords) {
    return new KvSettings(
        pair.isEmpty() ? List.of() : List.of(pair), List.of(value), trim, bareWords, false);
  }

  static CsvSettings csv(List<String> names, String delimiter) {
    return new CsvSettings(names, CsvSettings.character(delimiter), '"', '"', false);
  }

  static List<String> of(ParserSettings settings, String text) {
    return of(settings.newParser(), text);
  }

  /** Each field as {@code name=value}, or else the result and its cause. */
  static List<String> of(FieldParser parser, String text) {
    // A parser that read outside its range would see these.
    byte[] bytes = ("x=\"" + text + "\\\"|]} y=1").getBytes(UTF_8);
    ParseResult result = parser.parse(bytes, 3, 3 + text.getBytes(UTF_8).length);
    List<String> fields = pairs(parser.fields());
    return result == ParseResult.HIT || !fields.isEmpty()
        ? fields
        : List.of(result + ": " + parser.problem());
  }

  static List<String> pairs(Fields fields) {
    return IntStream.range(0, fields.size())
        .mapToObj(i -> fields.name(i) + "=" + fields.text(i))
        .toList();
  }

  /** A short text that is rich in the characters that some format has to escape. */
  static String randomValue(Random random) {
    return random
        .ints(random.nextInt(12), 0, CHARACTERS.length)
        .mapToObj(i -> Character.toString(CHARACTERS[i]))
        .collect(Collectors.joining());
  }

  static String randomName(Random random) {
    return List.of("a", "user.id", "x-y", "K_", "größe").get(random.nextInt(5))
        + random.nextInt(2000);
  }
}
