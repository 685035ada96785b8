package io.github.flinkgrok.breaker;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random inputs, longer than any inner buffer, whose right events are known by other means. */
class OracleTest {
  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(
      strings = {"\\n+(?=\\d)", "^(?=1é)", "(?<=a);+", ";$", "(?<!\\w)1(?!\\w)", "a[^;]{0,200};"})
  void theRegexBreakerSplitsAsTheJdkDoes(String regex) {
    String text = text(60_000, "a", "é", "1", ";", "\nx", "\n1", "-");
    List<String> expected =
        Pattern.compile(regex, Pattern.MULTILINE)
            .splitAsStream(text)
            .map(event -> event.replaceAll("^\n+|\n+\\z", ""))
            .filter(event -> !event.isEmpty())
            .toList();
    assertThat(expected).hasSizeGreaterThan(100);
    assertThat(
            Output.of(text.replace("\n", "\r\n"), "breaker=regex", "breaker.regex=" + regex)
                .texts())
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void jsonGivesBackWhatWasWritten(boolean escaped) throws IOException {
    ObjectWriter writer =
        JsonMapper.builder().configure(JsonWriteFeature.ESCAPE_NON_ASCII, escaped).build().writer();
    List<Map<String, Object>> objects = new ArrayList<>();
    List<List<String>> expected = new ArrayList<>();
    StringBuilder lines = new StringBuilder();
    for (int i = 0; i < 2000; i++) {
      Map<String, Object> object = new LinkedHashMap<>();
      for (int n = random.nextInt(4); n > 0; n--) {
        object.put("k" + awkward(), random.nextBoolean() ? awkward() : (Object) random.nextLong());
      }
      objects.add(object);
      expected.add(object.entrySet().stream().map(Object::toString).toList());
      lines.append(writer.writeValueAsString(object)).append('\n');
    }
    String array = writer.withDefaultPrettyPrinter().writeValueAsString(Map.of("R", objects));
    assertThat(Output.of(lines.toString(), "breaker=json").each(Output.Item::fields))
        .isEqualTo(expected);
    assertThat(
            Output.of(array, "breaker=json-array", "breaker.array-field=R")
                .each(Output.Item::fields))
        .isEqualTo(expected);
  }

  @Test
  void csvGivesBackWhatWasWritten() {
    StringBuilder file = new StringBuilder("n,a,b\r\n");
    List<List<String>> expected = new ArrayList<>();
    for (int i = 0; i < 3000; i++) {
      List<String> row = List.of(String.valueOf(i), awkward(), awkward());
      expected.add(List.of("n=" + i, "a=" + row.get(1), "b=" + row.get(2)));
      file.append(
              row.stream()
                  .map(
                      cell ->
                          cell.matches("[^\",\n]*") ? cell : '"' + cell.replace("\"", "\"\"") + '"')
                  .collect(Collectors.joining(",")))
          .append("\r\n");
    }
    assertThat(Output.of(file.toString(), "breaker=csv").each(Output.Item::fields))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "line", "indented", "timestamp", "stack-trace", "json"})
  void noTextIsLostOrDoubled(String type) {
    String text =
        text(30_000, "x", "€", "\r\n", " ", "\n\tat y", "\na.BError: z", "\n10:00:00 ", "{}");
    Output output = Output.of(text, "breaker=" + type, "max-event-bytes=50", "strip-ansi=true");
    assertThat(String.join("", output.each(Output.Item::text)).replaceAll("\\s", ""))
        .isEqualTo(text.replaceAll("\\s", ""));
  }

  private String awkward() {
    return text(
        random.nextInt(12), "a", "é", "€", "😀", "\"", "\\", "\n", ",", "]", "}", " ", "\t", "#");
  }

  private String text(int parts, String... choices) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < parts; i++) {
      text.append(choices[random.nextInt(choices.length)]);
    }
    return text.toString();
  }
}
