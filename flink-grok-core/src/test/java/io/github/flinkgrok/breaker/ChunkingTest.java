package io.github.flinkgrok.breaker;

import static io.github.flinkgrok.config.BreakerSpecs.spec;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.event.WantedFields;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded properties that hold for every breaker, on inputs pieced together at random. */
class ChunkingTest {
  private static final int RUNS = Integer.getInteger("breaker.runs", 60);

  private static final List<String> COMMON =
      List.of(
          "\n",
          "\n",
          "\r\n",
          "\r",
          "\n\n",
          " ",
          "\t",
          "é",
          "€",
          "😀",
          "x",
          "\u001b[1;31m",
          "\u001b");

  record Case(List<String> options, List<String> parts) {
    @Override
    public String toString() {
      return options.toString();
    }
  }

  static Stream<Case> cases() {
    String text = "INFO a|\nERROR b|\n  at c|\n2025-03-05 10:00:00 d|;";
    String json = "{'a':1}|\n{'b':{'c':['é',{}]}}\n|{|}|[|]|,|:|'|\\|'a':|12";
    String records = json + "|{'R':[|{'R':[|]}|],'id':7}|{'id':'x','R':[{'a':1},{'a':2}]}";
    String tuple = "'1,a,b,2,3,6,O,B,NX,0,0,0,0'";
    return Stream.of(
        of(text, "breaker=none"),
        of(text, "breaker=line"),
        of(text, "breaker=indented"),
        of(text, "breaker=starts-with", "breaker.starts-with=%{LOGLEVEL} "),
        of(text, "breaker=regex", "breaker.regex=[\\n\\r]+(?=\\d+-\\d+-\\d+\\s|[A-Z]+ )"),
        of(text, "breaker=regex", "breaker.regex=^(?=ERROR)|(?<=x);+|\\n\\n|é$"),
        of(text, "breaker=regex", "breaker.regex=(?=€)|\\r\\n|;[^;]*;"),
        of(text, "breaker.rules-path=src/test/resources/breakers.yml", "breaker.rule-sets=Tests"),
        of(
            text
                + "|\na.BException: m|\n\tat x|\nCaused by: y|\na.B: z|\nplain|\nTraceback (most recent call last):|\ngoroutine 1 [running]:|\nmain.f()",
            "breaker=stack-trace"),
        of(
            "#Fields: a b\n|\n1 2\n|\n'x y' -\n|\n#fields\tc\td\n|\n#separator \\x09\n|\n1\t2\n|#"
                + "|\n#types\tstring\tset[string]\n|\n#empty_field\t2\n|\na\\x09\tb,c\n",
            "breaker=header"),
        of(text, "breaker=timestamp"),
        of(json, "breaker=json"),
        of(json, "breaker=json-array"),
        of(records, "breaker=json-array", "breaker.array-field=R"),
        of(
            records,
            "breaker=json-array",
            "breaker.array-field=R",
            "breaker.parent-fields-to-copy=*"),
        of(
            "{'records':[{'t':1,'flowRecords':{'flows':[{'flowGroups':[{'r':'é','flowTuples':[|"
                + (tuple + "|" + tuple + "|,|]}|]},{'flowTuples':[|]}]}]}}]}|],'late':1}"),
            "breaker=azure-vnet-flow"),
        of("a,b\n|\n1,2\n|\n'q\n,''',3\n|,|'|;", "breaker=csv"),
        of("title\n|a\n|sep=;\n|a;b\n1;2\n|'q'\n|, '|\\", "breaker=csv", "breaker.escape-char=\\"),
        of(
            "\n1,2\n|\n'q\\'',3\n|,|'|\\",
            "breaker=csv",
            "breaker.escape-char=\\",
            "breaker.column-names=a,b"));
  }

  private static Case of(String parts, String... options) {
    return new Case(List.of(options), List.of(parts.replace('\'', '"').split("\\|", -1)));
  }

  @Test
  void everyBreakerHasACase() {
    assertThat(cases().map(each -> spec(each.options.toArray(String[]::new)).rule().cut().type()))
        .contains(BreakerType.values());
  }

  @ParameterizedTest
  @MethodSource("cases")
  void eventsAreTheSameHoweverTheInputIsChunkedSavedAndRestored(Case tried) throws IOException {
    Random random = new Random(1);
    int events = 0;
    for (int run = 0; run < RUNS; run++) {
      String charset = pick(random, List.of("UTF-8", "UTF-8", "UTF-8", "UTF-16", "GB18030"));
      String envelope = pick(random, List.of("none", "none", "none", "cri", "docker", "json"));
      BreakerSpec spec = randomSpec(tried, random, "charset=" + charset, "envelope=" + envelope);
      byte[] input = encode(wrap(text(tried, random), envelope, random), charset, random);
      Output whole = Output.of(input, spec);
      events += (int) whole.items.stream().filter(item -> item.error() == null).count();

      Breaker reused = SerializationUtils.clone(spec).newBreaker("app.log");
      for (int longest : new int[] {1, 7, 60}) {
        Output chunked = new Output();
        for (int i = 0; i < input.length; ) {
          int end = Math.min(input.length, i + random.nextInt(longest + 1));
          int before = chunked.items.size();
          long lowest = reused.pendingOffset();
          feedCopy(reused, input, i, end, chunked);
          assertThat(chunked.items.subList(before, chunked.items.size()))
              .allMatch(item -> item.place().offset() >= lowest);
          i = end;
          if (random.nextInt(4) == 0) {
            byte[] saved = reused.save();
            reused = random.nextInt(8) == 0 ? spec.newBreaker("app.log") : reused;
            reused.restore(saved);
          }
        }
        reused.finish(chunked);
        assertThat(chunked.items)
            .as("%s on %s", spec, new String(input, charset))
            .isEqualTo(whole.items);
      }
    }
    assertThat(events).isGreaterThan(RUNS / 10);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void shortInputsGivenWholeAreCutAsWhenFed(Case tried) {
    Random random = new Random(4);
    for (int run = 0; run < RUNS; run++) {
      String charset = pick(random, List.of("UTF-8", "UTF-8", "UTF-8", "UTF-16LE"));
      String envelope = pick(random, List.of("none", "none", "none", "cri"));
      BreakerSpec spec = randomSpec(tried, random, "charset=" + charset, "envelope=" + envelope);
      Breaker reused = spec.newBreaker("app.log");
      for (int i = 0; i < 20; i++) {
        StringBuilder text = new StringBuilder();
        for (int parts = random.nextInt(5); parts > 0; parts--) {
          text.append(pick(random, random.nextBoolean() ? COMMON : tried.parts));
        }
        String input = text.toString().repeat(random.nextInt(4) == 0 ? 30 : 1);
        byte[] padded = ("xx" + input + "xx").getBytes(UTF_8);
        Output whole = new Output();
        reused.cutWhole(padded, 2, padded.length - 2, whole);
        assertThat(whole.items)
            .as("%s on %s", spec, input)
            .isEqualTo(Output.of(input.getBytes(UTF_8), spec).items);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void aFlushAnywhereLeavesNothingPending(Case tried) {
    Random random = new Random(2);
    for (int run = 0; run < RUNS; run++) {
      String envelope = pick(random, List.of("none", "none", "cri", "json"));
      Breaker breaker = randomSpec(tried, random, "envelope=" + envelope).newBreaker("");
      byte[] input = encode(wrap(text(tried, random), envelope, random), "UTF-8", random);
      Output output = new Output();
      for (int i = 0; i < input.length; ) {
        int end = Math.min(input.length, i + random.nextInt(40));
        feedCopy(breaker, input, i, end, output);
        breaker.flush(output);
        assertThat(breaker.hasPending()).isFalse();
        i = end;
      }
      assertThat(output.offsets()).allMatch(offset -> offset >= 0 && offset <= input.length);
    }
  }

  static Stream<Case> seekableCases() {
    return cases().filter(each -> spec(each.options.toArray(String[]::new)).seekable());
  }

  @ParameterizedTest
  @MethodSource("seekableCases")
  void rangesGiveTheEventsOfASerialReadAtEverySplit(Case tried) {
    Random random = new Random(3);
    for (int run = 0; run < RUNS / 5; run++) {
      BreakerSpec spec = randomSpec(tried, random);
      byte[] file = encode(text(tried, random), "UTF-8", random);
      List<String> serial = withoutLines(Output.of(file, spec).items);
      for (int first = 0; first <= file.length; first++) {
        int second = Math.min(file.length, first + random.nextInt(30));
        Output parts = new Output();
        readToEnd(spec.newBreaker("", 0, first), file, parts);
        readToEnd(spec.newBreaker("", first, second), file, parts);
        readToEnd(spec.newBreaker("", second, file.length), file, parts);
        assertThat(withoutLines(parts.items))
            .as("%s at %s, %s", spec, first, second)
            .isEqualTo(serial);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("seekableCases")
  void readingCanResumeAtEveryEvent(Case tried) {
    Random random = new Random(4);
    for (int run = 0; run < RUNS; run++) {
      BreakerSpec spec = randomSpec(tried, random);
      byte[] file = encode(text(tried, random), "UTF-8", random);
      List<Output.Item> serial = Output.of(file, spec).items;
      for (int i = 0; i < serial.size(); i++) {
        if (serial.get(i).error() == null) {
          Breaker breaker =
              random.nextBoolean() ? spec.newBreaker("") : spec.newBreaker("", 0, file.length);
          breaker.startAt(serial.get(i).place().offset());
          Output rest = new Output();
          readToEnd(breaker, file, rest);
          assertThat(withoutLines(rest.items))
              .isEqualTo(withoutLines(serial.subList(i, serial.size())));
        }
      }
    }
  }

  private static void readToEnd(Breaker breaker, byte[] file, Output output) {
    for (int i = (int) breaker.offset(); i < file.length && !breaker.isDone(); i += 16) {
      feedCopy(breaker, file, i, Math.min(file.length, i + 16), output);
    }
    breaker.finish(output);
  }

  /** Feeds from the middle of a buffer that is then overwritten, as a reader's is. */
  private static void feedCopy(Breaker breaker, byte[] input, int start, int end, Output output) {
    byte[] buffer = new byte[end - start + 6];
    System.arraycopy(input, start, buffer, 3, end - start);
    breaker.feed(buffer, 3, buffer.length - 3, output);
    Arrays.fill(buffer, (byte) '?');
  }

  private static List<String> withoutLines(List<Output.Item> items) {
    return items.stream()
        .map(item -> item.place().offset() + " " + item.error() + " " + item.text())
        .toList();
  }

  private static BreakerSpec randomSpec(Case tried, Random random, String... more) {
    List<String> options = new ArrayList<>(tried.options);
    options.addAll(List.of(more));
    options.add("max-event-bytes=" + pick(random, List.of(4, 9, 40, 100, 1000, 1000)));
    if (options.contains("envelope=json")) {
      options.addAll(List.of("envelope.text=log", "envelope.key=stream"));
    }
    options.add("strip-ansi=" + random.nextBoolean());
    options.add("invalid-bytes=" + pick(random, List.of("reject", "replace")));
    WantedFields wanted = new WantedFields(Set.of("b"), Set.of("a", "b"));
    return spec(options.toArray(String[]::new))
        .forFields(random.nextBoolean() ? wanted : WantedFields.UNKNOWN);
  }

  private static String text(Case tried, Random random) {
    StringBuilder text = new StringBuilder(random.nextBoolean() ? tried.parts.get(0) : "");
    for (int n = random.nextInt(30); n > 0; n--) {
      text.append(pick(random, random.nextInt(3) == 0 ? COMMON : tried.parts));
    }
    return text.toString();
  }

  private static String wrap(String text, String envelope, Random random) {
    if (envelope.equals("none")) {
      return text;
    }
    StringBuilder out = new StringBuilder();
    for (String line : text.split("\n", -1)) {
      String stream = random.nextInt(5) == 0 ? "stderr" : "stdout";
      boolean partial = random.nextInt(5) == 0;
      if (envelope.equals("cri")) {
        out.append("t%s %s %s %s\n".formatted(out.length(), stream, partial ? "P" : "F", line));
      } else {
        out.append("{\"log\":\"");
        (partial ? line : line + "\n").chars().forEach(c -> out.append("\\u%04x".formatted(c)));
        out.append("\",\"stream\":\"%s\"}\n".formatted(stream));
      }
    }
    return out.toString();
  }

  /** Sometimes with a byte-order mark, and sometimes with a spoilt byte. */
  private static byte[] encode(String text, String charset, Random random) {
    boolean mark = charset.equals("UTF-8") && random.nextInt(5) == 0;
    byte[] bytes =
        mark ? ("\uFEFF" + text).getBytes(UTF_8) : text.getBytes(Charset.forName(charset));
    if (bytes.length > 0 && random.nextInt(4) == 0) {
      bytes[random.nextInt(bytes.length)] = (byte) (0x80 + random.nextInt(0x70));
    }
    return bytes;
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
