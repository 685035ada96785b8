package io.github.flinkgrok.breaker;

import static io.github.flinkgrok.config.BreakerSpecs.spec;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkgrok.breaker.envelope.EnvelopeKeyReader;
import io.github.flinkgrok.event.WantedFields;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonEnvelopeTest {
  private final Output output = new Output();

  private static BreakerSpec byPod(String breaker) {
    List<String> options =
        new ArrayList<>(List.of("envelope=json", "envelope.text=log", "envelope.key=pod.name"));
    options.addAll(List.of(("breaker=" + breaker).split(";")));
    return spec(options.toArray(String[]::new));
  }

  private static String line(Object pod, int n, String text) {
    return "{\"pod\":{\"name\":\"%s\"},\"n\":%s,\"log\":\"%s\"}\n".formatted(pod, n, text);
  }

  private void feed(Breaker breaker, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    breaker.feed(bytes, 0, bytes.length, output);
  }

  @ParameterizedTest
  @ValueSource(strings = {"indented", "stack-trace", "regex;breaker.regex=\\n(?=INFO)"})
  void interleavedPodsGiveTheirOwnEventsAcrossRestores(String type) throws IOException {
    Random random = new Random(1);
    List<StringBuilder> expected = new ArrayList<>();
    StringBuilder[] open = new StringBuilder[5];
    Breaker breaker = byPod(type).newBreaker("");
    for (int n = 0; n < 2_000; n++) {
      int pod = random.nextInt(open.length);
      boolean starts = open[pod] == null || random.nextInt(3) == 0;
      String text = (starts ? "INFO " : "  at ") + n;
      if (starts) {
        open[pod] = new StringBuilder("pod.name=%s n=%s %s".formatted(pod, n, text));
        expected.add(open[pod]);
      } else {
        open[pod].append('\n').append(text);
      }
      feed(breaker, line(pod, n, text + (random.nextBoolean() ? "\\n" : "")));
      if (random.nextInt(10) == 0) {
        breaker.restore(breaker.save());
      }
    }
    breaker.finish(output);
    assertThat(
            output.each(
                item -> String.join(" ", item.envelope().subList(0, 2)) + " " + item.text()))
        .containsExactlyInAnyOrderElementsOf(expected.stream().map(String::valueOf).toList());
  }

  @Test
  void pendingEventsEndInTheOrderInWhichTheyBegan() {
    String log = line("a", 1, "one") + line("b", 2, "two") + line("a", 3, " more");
    Output ended = Output.of(log.getBytes(UTF_8), byPod("indented"));
    assertThat(ended.texts()).containsExactly("one\n more", "two");
    assertThat(ended.lines()).containsExactly(1L, 2L);
  }

  @Test
  void aBadLineIsARejectThatLeavesThePendingEventAlone() {
    String log =
        line("a", 1, "one") + "oops\n\r\n{\"log\":null}\n{\"log\":\n" + line("a", 2, " more");
    Output read = Output.of(log.getBytes(UTF_8), byPod("indented"));
    assertThat(read.texts())
        .containsExactly(
            "malformed!oops", "malformed!{\"log\":null}", "malformed!{\"log\":", "one\n more");
    assertThat(read.items.get(1).error()).contains("'log'", "grok.envelope.text");
  }

  @Test
  void aRejectFromWithinKnowsItsOwnPod() {
    String log = line("a", 1, "one") + line("b", 2, "two") + "oops\n" + line("a", 3, " more");
    Output read = Output.of(log.getBytes(UTF_8), byPod("indented;max-event-bytes=6"));
    assertThat(read.texts())
        .containsExactly("malformed!oops", "too-long!one\n m", "two", "too-long!ore");
    assertThat(read.each(item -> item.envelope().stream().findFirst().orElse("")))
        .containsExactly("", "pod.name=a", "pod.name=b", "pod.name=a");
  }

  @Test
  void anObjectWithoutTheTextIsARejectThatKnowsItsPod() {
    Output read = Output.of("{\"pod\":{\"name\":\"a\"}}".getBytes(UTF_8), byPod("line"));
    assertThat(read.firstError()).contains("malformed", "has no 'log'");
    assertThat(read.items.get(0).envelope()).containsExactly("pod.name=a");
  }

  @Test
  void eachKeyHasItsOwnHeaderWhichOutlastsAFlush() {
    Breaker breaker = byPod("csv").newBreaker("");
    feed(breaker, line("a", 1, "x,y") + line("b", 2, "p;q"));
    breaker.flush(output);
    feed(breaker, line("a", 3, "1,2") + line("b", 4, "3;4"));
    assertThat(output.fields()).containsExactly("x=1 y=2", "p=3 q=4");
  }

  @Test
  void aQuietKeyIsFlushedAlone() {
    Breaker breaker = byPod("indented").newBreaker("");
    feed(breaker, line("a", 1, "one"));
    long afterA = breaker.offset();
    feed(breaker, line("b", 2, "two"));
    breaker.flushQuietStreams(afterA, output);
    assertThat(output.texts()).containsExactly("one");
    assertThat(breaker.pendingOffset()).isEqualTo(afterA);
  }

  @Test
  void pastTenThousandKeysTheLongestSilentEnds() {
    Breaker breaker = byPod("indented").newBreaker("");
    for (int pod = 0; pod < 10_000; pod++) {
      feed(breaker, line(pod, pod, "from " + pod));
    }
    feed(breaker, line(0, 0, " more"));
    assertThat(output.items).isEmpty();
    feed(breaker, line("new", 0, "last"));
    assertThat(output.texts()).containsExactly("from 1");
    breaker.finish(output);
    assertThat(output.texts()).hasSize(10_001).contains("from 0\n more");
  }

  @Test
  void pastTenThousandKeysNoHeaderIsForgottenAndFurtherKeysAreRejects() throws IOException {
    Breaker breaker = byPod("csv").newBreaker("");
    for (int pod = 0; pod < 10_000; pod++) {
      feed(breaker, line(pod, pod, "a,b"));
    }
    String header = line("new", 0, "a,b");
    String row = line("new", 0, "3,4");
    feed(breaker, header + line(0, 0, "1,2"));
    breaker.flush(output);
    breaker.restore(breaker.save());
    feed(breaker, row + line(1, 0, "5,6"));
    breaker.finish(output);
    assertThat(output.texts())
        .containsExactly("malformed!" + header.strip(), "1,2", "malformed!" + row.strip(), "5,6");
    assertThat(output.firstError()).contains("grok.envelope.key", "10000");
    assertThat(output.items.get(0).envelope()).contains("pod.name=new");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"csv|a,b|\\\"1|3,4|a=3 b=4", "json-array|[|{|},{\\\"a\\\":3}]|a=3"})
  void pastThePendingBytesAKeyLosesNoLaterRow(
      String type, String head, String open, String row, String fields) {
    Breaker breaker = byPod(type).newBreaker("");
    String padded = "{\"pad\":\"" + "x".repeat(1_000_000) + "\",";
    for (int pod = 0; pod < 70; pod++) {
      feed(breaker, line(pod, 0, head) + padded + line(pod, 0, open).substring(1));
    }
    feed(breaker, line(0, 0, row));
    breaker.finish(output);
    assertThat(output.fields()).contains(fields);
  }

  @Test
  void aRowUnderAHeaderHasTheDeclaredFieldsWhateverIsSelected() {
    Breaker breaker =
        byPod("csv").forFields(new WantedFields(Set.of("n"), Set.of())).newBreaker("");
    feed(breaker, line("a", 1, "x,y") + line("a", 2, "1,2"));
    breaker.finish(output);
    assertThat(output.envelopes()).singleElement().asString().contains("n=2");
  }

  @Test
  void aMessageMayHoldOneObjectOnSeveralLinesOrOneOnEach() {
    for (String message :
        List.of("{\r\n \"log\": \"a\\nb\"\r\n}\n", "{\"log\":\"a\"}\n{\"log\":\"b\"}")) {
      byte[] bytes = message.getBytes(UTF_8);
      byPod("line").newBreaker("").cutWhole(bytes, 0, bytes.length, output);
      byPod("line").newBreaker("").feedLine(bytes, 0, bytes.length, output);
    }
    assertThat(String.join("", output.texts())).isEqualTo("ab".repeat(4));
  }

  @Test
  void keysThatAreNotReadGiveNoFields() {
    BreakerSpec spec = byPod("json").forFields(new WantedFields(Set.of(), Set.of("N", "b.c")));
    Output read =
        Output.of(
            line("a", 1, "{\\\"a\\\":1,\\\"b\\\":{\\\"C\\\":[2],\\\"d\\\":3}}").getBytes(UTF_8),
            spec);
    assertThat(read.fields()).containsExactly("b.C=2");
    assertThat(read.envelopes().get(0)).contains("n=1").doesNotContain("pod.name");
  }

  @Test
  void differentValuesGiveDifferentKeys() {
    EnvelopeKeyReader reader =
        spec("envelope=json", "envelope.text=log", "envelope.key=a, [b][c]").newKeyReader();
    assertThat(
            List.of("{'a':'x,y'}", "{'a':'x','b':{'c':'y,'}}", "\uFEFF{'b':{'c':7}}", "[]", "")
                .stream()
                .map(json -> reader.keyOf(json.replace('\'', '"').getBytes(UTF_8))))
        .containsExactly("x\\,y,", "x,y\\,", ",7", null, null);
  }

  @Test
  void itsOptionsGoTogether() {
    assertThatThrownBy(() -> spec("envelope=json")).hasMessageContaining("grok.envelope.text");
    assertThatThrownBy(() -> spec("envelope=cri", "envelope.key=pod"))
        .hasMessageContaining("'grok.envelope.key' has no effect");
  }
}
