package io.github.flinkgrok.parse.parsers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.parse.BareWords;
import io.github.flinkgrok.regex.text.Scan;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The parsers' fuzz target. A parser never throws, gives fields only for a hit, gives whole UTF-8
 * characters, and is affected by neither the bytes around its text nor the texts before it.
 */
public final class ParserFuzz {
  private static final Map<String, List<ParserSettings>> TARGETS =
      Map.of(
          "kv",
              List.of(
                  Parsed.KV,
                  Parsed.kv(", ", ": ", "<>é", BareWords.VALUE),
                  new KvSettings(
                      List.of(";", "\t", "é"), List.of("=", "=>"), ",", BareWords.SKIP, true)),
          "logfmt", List.of(Parsed.LOGFMT),
          "json", List.of(new JsonSettings()),
          "csv",
              List.of(
                  Parsed.csv(List.of("a", "b", "c"), ","),
                  new CsvSettings(List.of("a"), ' ', '"', '\\', true)),
          "syslog", List.of(new SyslogSettings()),
          "cef", List.of(new CefSettings()));

  private static final Map<ParserSettings, FieldParser> USED = new HashMap<>();

  private ParserFuzz() {}

  /** Settings that mean the same, but list the white space that separates pairs. */
  private static KvSettings withoutFastPath(KvSettings kv) {
    return new KvSettings(
        List.of("\t", "\n", "\013", "\f", "\r", " "),
        kv.valueSeparators(),
        kv.trim(),
        kv.bareWords(),
        kv.brackets());
  }

  public static void run(String target, byte[] input) {
    String text = new String(input, UTF_8);
    byte[] exact = text.getBytes(UTF_8);
    for (ParserSettings settings : TARGETS.get(target)) {
      FieldParser parser = settings.newParser();
      ParseResult result = parser.parse(exact, 0, exact.length);
      assertThat(exact).isEqualTo(text.getBytes(UTF_8));
      Fields fields = parser.fields();
      for (int i = 0; i < fields.size(); i++) {
        byte[] value = Arrays.copyOfRange(fields.bytes(i), fields.start(i), fields.end(i));
        assertThat(Scan.invalid(value, 0, value.length)).isEqualTo(value.length);
        assertThat(settings.maySet(fields.name(i))).isTrue();
      }
      List<String> again =
          Parsed.of(USED.computeIfAbsent(settings, ParserSettings::newParser), text);
      if (settings instanceof KvSettings kv && kv.pairSeparators().isEmpty()) {
        FieldParser general = USED.computeIfAbsent(withoutFastPath(kv), ParserSettings::newParser);
        assertThat(Parsed.of(general, text)).as("%s", text).isEqualTo(again);
      }
      if (result == ParseResult.HIT) {
        assertThat(again).isEqualTo(Parsed.pairs(fields));
      } else {
        assertThat(fields.size()).isZero();
        assertThat(parser.problem()).isNotBlank().isEqualTo(Messages.printable(parser.problem()));
        assertThat(again).singleElement().asString().startsWith(result.name());
      }
    }
  }
}
