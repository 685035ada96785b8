package io.github.flinkgrok.grok;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import io.github.flinkgrok.regex.Matcher;
import io.github.flinkgrok.regex.Outcome;
import io.github.flinkgrok.testing.SharedData;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class BuiltInPatternsTest {
  private static final PatternLibrary BUILT_IN = PatternLibrary.builtIn();
  private static final String NO_MATCH = "no match";

  @Test
  void everyNameCompiles() {
    assertThat(BUILT_IN.definitions()).hasSizeGreaterThanOrEqualTo(320);
    for (String name : BUILT_IN.definitions().keySet()) {
      assertThat(Search.of("%{" + name + "}").expression().captures())
          .as(name)
          .noneMatch(Capture::hasConflictingTypes);
    }
  }

  static Stream<Arguments> formats() throws IOException {
    List<String> lines =
        resource("built-in-formats.txt")
            .lines()
            .dropWhile(line -> line.startsWith("#"))
            .filter(line -> !line.isEmpty())
            .map(line -> line.replace("\\n", "\n").replace("\\u001d", "\u001d"))
            .toList();
    return IntStream.iterate(0, i -> i < lines.size(), i -> i + 3)
        .mapToObj(i -> Arguments.of(lines.get(i), lines.get(i + 1), lines.get(i + 2)));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("formats")
  void readsEachFormat(String name, String event, String captures) {
    Search search = Search.of("%{" + name + "}");
    assertThat(search.in(event)).containsExactlyInAnyOrder(captures.split(" \\| ", -1));
    assertThat(search.matcher().handOvers()).as("too much backtracking").isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %{IP:a}:%{INT:b}             | 2001:db8::1:8080      | a=2001:db8::1 b=8080
          %{IP:a}:%{INT:b}             | 0:0:0:0:0:0:0:0:2181  | a=0:0:0:0:0:0:0:0 b=2181
          %{IP:a}:%{INT:b}             | :::22                 | a=:: b=22
          %{IP:a}\\.%{INT:b}           | fe80::1%en0.5353      | a=fe80::1%en0 b=5353
          %{IPORHOST:a}\\.%{WORD:b}    | 192.0.2.1.https       | a=192.0.2.1 b=https
          %{IP:a}                      | to fe80::1%eth0.100.  | a=fe80::1%eth0.100
          %{REDISLOG}%{GREEDYDATA:a}   | [7] 2 Mar 10:20:30 * up | pid=7 timestamp=2 Mar 10:20:30 level=* message=up a=up
          %{MONTHNUM:a}%{MONTHDAY:b}   | 1205                  | a=12 b=05
          %{TIMESTAMP_ISO8601:a}-%{INT:b} | 2025-03-05T10:20:30-12 | a=2025-03-05T10:20:30 b=12
          %{LOGLEVEL:a}                | x[32minfo             | a=info
          %{LOGLEVEL:a}%{JAVACLASS:b}  | ERRORcom.example.Main | a=ERROR b=com.example.Main
          """)
  void correctionsStillGiveWayToWhatFollows(String expression, String text, String captures) {
    assertThat(String.join(" ", Search.of(expression).in(text))).isEqualTo(captures);
  }

  /** Every number of groups around `::`, or without it, also too many and too few. */
  @Test
  void capturesEveryIpv6AddressWholeAndNothingElse() {
    Random random = new Random(4291);
    Search inText = Search.of("%{IP:ip}");
    Search alone = Search.of("\\A%{IPV6:ip}\\z");
    for (int i = 0; i < 20_000; i++) {
      boolean compressed = random.nextInt(4) > 0;
      boolean dotted = random.nextBoolean();
      List<String> left = groups(random, compressed ? random.nextInt(9) : 0);
      List<String> right = groups(random, random.nextInt(10));
      int size = left.size() + right.size() + (dotted ? 2 : 0);
      if (dotted) {
        right.add(random.ints(4, 0, 256).mapToObj(Integer::toString).collect(joining(".")));
      }
      String address =
          String.join(":", left)
              + (compressed ? "::" : "")
              + String.join(":", right)
              + List.of("", "", "%eth0", "%7").get(random.nextInt(4));
      if (compressed ? size <= 7 : size == 8) {
        String after = List.of("", " port 22", ", x", "]:80", "/64", ". Bye").get(i % 6);
        assertThat(inText.in("from [" + address + after)).containsExactly("ip=" + address);
      } else {
        assertThat(alone.in(address)).as(address).containsExactly(NO_MATCH);
      }
    }
  }

  /** All but four lines, whose differences docs/patterns.md lists. */
  @Test
  void givesLogstashsLegacyCaptures() throws IOException {
    ObjectMapper json = new ObjectMapper();
    int compared = 0;
    List<String> different = new ArrayList<>();
    for (String line : Files.readAllLines(SharedData.path("data/logstash/cases.jsonl"))) {
      JsonNode example = json.readTree(line);
      if (example.get("library").asText().equals("legacy")) {
        List<String> expected = new ArrayList<>();
        for (JsonNode capture : example.get("captures")) {
          expected.add(capture.get(0).asText() + "=" + capture.get(1).asText());
        }
        if (example.get("captures").isNull()) {
          expected.add(NO_MATCH);
        }
        String pattern = example.get("pattern").asText();
        List<String> found = new ArrayList<>(Search.of(pattern).in(example.get("text").asText()));
        List<String> missing = expected.stream().filter(each -> !found.remove(each)).toList();
        if (!missing.isEmpty() || !found.isEmpty()) {
          different.add(pattern + " lacks " + names(missing) + ", adds " + names(found));
        }
        compared++;
      }
    }
    assertThat(compared).isGreaterThan(200);
    assertThat(different)
        .containsExactlyInAnyOrder(
            "%{REDISLOG} lacks [], adds [level, message]",
            "%{S3_ACCESS_LOG} lacks [], adds [host_id, signature_version, cipher_suite,"
                + " authentication_type, host_header, tls_version]",
            // Logstash puts all the later fields into those of the old format.
            "%{CLOUDFRONT_ACCESS_LOG} lacks [time_taken, x_forwarded_for, ssl_protocol, ssl_cipher,"
                + " x_edge_response_result_type], adds [time_taken, x_forwarded_for, ssl_protocol,"
                + " ssl_cipher, x_edge_response_result_type, cs_protocol_version, fle_status,"
                + " fle_encrypted_fields, c_port, time_to_first_byte, x_edge_detailed_result_type,"
                + " sc_content_type, sc_content_len]",
            // Logstash takes the source file of a debug message for its error code.
            "%{HTTPD_ERRORLOG} lacks [errorcode, message], adds [clientip, message, source,"
                + " clientport, errorcode]");
  }

  private static List<String> names(List<String> captures) {
    return captures.stream().map(capture -> capture.replaceFirst("(?s)=.*", "")).toList();
  }

  @Test
  void hasEveryNameOfLogstashsLegacyLibrary() throws IOException {
    PatternLibrary legacy = PatternLibrary.EMPTY;
    try (Stream<Path> files = Files.list(SharedData.path("data/logstash/patterns/legacy"))) {
      for (Path file : files.toList()) {
        legacy = legacy.withFile(file.toString(), Files.readString(file));
      }
    }
    assertThat(BUILT_IN.definitions().keySet()).containsAll(legacy.definitions().keySet());
  }

  @ParameterizedTest
  @CsvSource({
    "access/access.log, %{COMBINEDAPACHELOG}, 9999",
    "loghub/Linux_2k.log, %{SYSLOGBASE} %{GREEDYDATA:message}, 1992",
    "loghub/Zookeeper_2k.log, %{TIMESTAMP_ISO8601:time} - %{LOGLEVEL:level}, 2000",
    "loghub/OpenStack_2k.log, %{IP:ip} \"%{WORD} %{URIPATHPARAM:path}, 1017",
  })
  void correctionsLeaveRightLinesAsTheyWere(String file, String expression, int matches)
      throws IOException {
    Search ours = Search.of(expression);
    Search stock = Search.of(expression, stockCore());
    List<String> lines = Files.readAllLines(SharedData.path("data/" + file));
    assertThat(lines)
        .allSatisfy(line -> assertThat(ours.in(line)).isEqualTo(stock.in(line)))
        .filteredOn(line -> !ours.in(line).contains(NO_MATCH))
        .hasSize(matches);
    assertThat(ours.matcher().handOvers()).isLessThanOrEqualTo(stock.matcher().handOvers());
  }

  @Test
  void theDocumentedCorrectionsHold() throws IOException {
    List<MatchResult> rows = rowsOfPage("`(\\w+)` \\| `(.*)` \\| (`.*`|no match) \\| (.*)");
    assertThat(rows).hasSizeGreaterThan(20);
    PatternLibrary stock = stockCore();
    for (MatchResult row : rows) {
      String expression = "%{" + row.group(1) + ":value}";
      assertThat(Stream.of(stock, BUILT_IN))
          .as(row.group())
          .map(library -> Search.of(expression, library).in(row.group(2)).get(0))
          .map(found -> found.replaceFirst("^value=(.*)", "`$1`"))
          .containsExactly(row.group(3), row.group(4));
    }
  }

  @Test
  void theDocumentedFieldsAreThoseOfTheFormats() throws IOException {
    List<MatchResult> rows = rowsOfPage("`(\\w+)` \\| [^|]* \\| ([a-z_ ]+)");
    rows = rows.stream().filter(row -> !row.group(2).equals(NO_MATCH)).toList();
    assertThat(rows).hasSizeGreaterThan(10);
    for (MatchResult row : rows) {
      assertThat(Search.of("%{" + row.group(1) + "}").expression().captures())
          .map(Capture::name)
          .isEqualTo(Arrays.asList(row.group(2).split(" ", -1)));
    }
  }

  private static List<String> groups(Random random, int count) {
    List<String> groups = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      String format = List.of("%x", "%04X", "%o").get(random.nextInt(3));
      groups.add(format.formatted(random.nextInt(1 << (3 * random.nextInt(5)))));
    }
    return groups;
  }

  private static List<MatchResult> rowsOfPage(String cells) throws IOException {
    Path page = Path.of(System.getProperty("project.root"), "docs", "patterns.md");
    return Pattern.compile("(?m)^\\| " + cells + " \\|$")
        .matcher(Files.readString(page))
        .results()
        .toList();
  }

  private static PatternLibrary stockCore() throws IOException {
    return PatternLibrary.EMPTY.withFile("stock", resource("stock/patterns/grok-patterns"));
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = BuiltInPatternsTest.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private record Search(Expression expression, Matcher matcher) {
    static Search of(String source) {
      return of(source, BUILT_IN);
    }

    static Search of(String source, PatternLibrary library) {
      Expression expression =
          ExpressionSpec.of(Dialect.GROK, source, library, Extent.ANYWHERE).compile();
      return new Search(expression, expression.matcher());
    }

    /** The non-empty captures, each as name=text. */
    List<String> in(String text) {
      byte[] bytes = text.getBytes(UTF_8);
      if (matcher.search(bytes, 0, bytes.length, 0) == Outcome.NO_MATCH) {
        return List.of(NO_MATCH);
      }
      List<String> found = new ArrayList<>();
      for (Capture capture : expression.captures()) {
        int group = capture.group(matcher);
        int length = group < 0 ? 0 : matcher.end(group) - matcher.start(group);
        if (length > 0) {
          found.add(
              capture.baseName() + "=" + new String(bytes, matcher.start(group), length, UTF_8));
        }
      }
      return found;
    }
  }
}
