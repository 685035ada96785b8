package io.github.flinkgrok.breaker;

import static io.github.flinkgrok.config.BreakerSpecs.spec;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A breaker as an operator uses it: flushed, saved and restored. */
class StreamTest {
  private final Output output = new Output();

  @Test
  void itTellsWhatIsPendingAndWhereThatBegan() {
    Breaker breaker = spec("breaker=indented").newBreaker("");
    feed(breaker, "a\n");
    feed(breaker, "b\n c\n");
    assertThat(breaker.hasPending()).isTrue();
    assertThat(breaker.pendingOffset()).isEqualTo(2);
    breaker.flush(output);
    assertThat(breaker.hasPending()).isFalse();
    assertThat(breaker.pendingOffset()).isEqualTo(7);
    feed(breaker, " d\n");
    breaker.finish(output);
    assertThat(output.texts()).containsExactly("a", "b\n c", " d");
    assertThat(output.offsets()).containsExactly(0L, 2L, 7L);
  }

  @Test
  void aFlushKeepsTheHeaderAndFinishingForgetsIt() {
    Breaker breaker = spec("breaker=csv").newBreaker("");
    feed(breaker, "a,b\n1,2");
    breaker.flush(output);
    feed(breaker, "\n3,4\n");
    breaker.finish(output);
    feed(breaker, "c,d\n5,6\n");
    assertThat(output.fields()).containsExactly("a=1 b=2", "a=3 b=4", "c=5 d=6");
  }

  @Test
  void aFlushKeepsThePlaceInAJsonArray() {
    Breaker breaker = spec("breaker=json-array", "breaker.array-field=R").newBreaker("");
    for (String chunk : new String[] {"{\"", "R\":[{\"a\":1},", "{\"a\":", "2},{\"a\":3}]}"}) {
      feed(breaker, chunk);
      if (chunk.length() > 2) {
        breaker.flush(output);
      }
    }
    assertThat(output.fields()).containsExactly("a=1", "malformed!{\"a\":", "malformed!2}", "a=3");
  }

  /** The files are never written again: a changed layout needs a new version that reads them. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void stateOfEveryVersionRestores(int version) throws IOException {
    List<String> lines =
        Files.readAllLines(Path.of("src/test/resources/breaker-states-v" + version + ".jsonl"));
    assertThat(lines).isNotEmpty();
    for (String line : lines) {
      JsonNode saved = new JsonMapper().readTree(line);
      BreakerSpec spec =
          spec(saved.get("options").valueStream().map(JsonNode::asText).toArray(String[]::new));
      Breaker restored = spec.newBreaker("app.log");
      feed(restored, saved.get("before").asText());
      restored.restore(saved.get("state").binaryValue());
      feed(restored, saved.get("after").asText());
      restored.finish(output);
      String whole = saved.get("before").asText() + saved.get("after").asText();
      // The first version did not save the time of a container runtime's pending lines.
      assertThat(output.items)
          .as(line)
          .usingRecursiveFieldByFieldElementComparatorIgnoringFields(
              version == 1 ? new String[] {"envelope"} : new String[0])
          .isEqualTo(Output.of(whole.getBytes(UTF_8), spec).items);
      output.items.clear();
    }
  }

  @Test
  void stateRestoresUnderALowerLimit() throws IOException {
    Breaker before = spec("breaker=indented").newBreaker("");
    feed(before, "abcdef\n ghijkl");
    Breaker after = spec("breaker=indented", "max-event-bytes=5").newBreaker("");
    after.restore(before.save());
    feed(after, "m\nok");
    after.finish(output);
    assertThat(output.texts())
        .containsExactly("too-long!abcde", "too-long!f\n gh", "too-long!ijklm", "ok");
  }

  @Test
  void stateOfAnotherBreakerOrDamagedIsRefused() {
    Breaker csv = spec("breaker=csv").newBreaker("");
    feed(csv, "a,b\n1,");
    byte[] saved = csv.save();
    assertThatIOException()
        .isThrownBy(() -> spec("breaker=json").newBreaker("").restore(saved))
        .withMessageContainingAll("csv", "json");
    assertThatIOException()
        .isThrownBy(() -> csv.restore(Arrays.copyOf(saved, saved.length - 1)))
        .withMessageContaining("damaged");
  }

  @ParameterizedTest
  @MethodSource("io.github.flinkgrok.breaker.ChunkingTest#cases")
  void stateStaysSmallWhateverIsRepeated(ChunkingTest.Case tried) {
    String[] options =
        Arrays.copyOf(tried.options().toArray(String[]::new), tried.options().size() + 1);
    options[options.length - 1] = "max-event-bytes=1000";
    BreakerSpec spec = spec(options);
    for (String part :
        new String[] {"x", "\r\n", " ", "[", "\"\r\n", "{\"a\":", "{},\r\n", " é\r\n"}) {
      Breaker breaker = spec.newBreaker("");
      feed(breaker, tried.parts().get(0) + part.repeat(200_000 / part.length()));
      // The regex breaker alone may hold 64 KiB, and a mark for each line end in it.
      boolean regex = spec.rule().cut().type() == BreakerType.REGEX;
      assertThat(breaker.save().length).as(part).isLessThan(regex ? 140_000 : 10_000);
      output.items.clear();
    }
  }

  private void feed(Breaker breaker, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    breaker.feed(bytes, 0, bytes.length, output);
  }
}
