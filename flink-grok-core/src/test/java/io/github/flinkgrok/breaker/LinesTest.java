package io.github.flinkgrok.breaker;

import static io.github.flinkgrok.config.BreakerSpecs.spec;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkgrok.event.SpecException;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The {@code line} and {@code none} breakers, and decoding. */
class LinesTest {
  @Test
  void linesEndInLfCrlfOrCrAndBlankOnesAreNoEvents() {
    Output output = Output.of("\uFEFFa\tb\r\n\r\né\r \t\nlast");
    assertThat(output.texts()).containsExactly("a\tb", "é", "last");
    assertThat(output.offsets()).containsExactly(3L, 10L, 16L);
    assertThat(output.lines()).containsExactly(1L, 3L, 5L);
  }

  @Test
  void noneMakesOneEventOfEachMessage() {
    Output output = new Output();
    Breaker breaker = spec("breaker=none").newBreaker("topic");
    for (String message : new String[] {"a\r\n\r\n b \r\n", "", "\n", "\nc"}) {
      breaker.feed(message.getBytes(UTF_8), 0, message.length(), output);
      breaker.finish(output);
    }
    assertThat(output.texts()).containsExactly("a\n\n b ", "c");
    assertThat(output.offsets()).containsExactly(0L, 1L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"line", "none"})
  void aLongEventIsCutBetweenCharacters(String type) {
    Output output = Output.of("abcd€fghijk\n", "max-event-bytes=5", "breaker=" + type);
    assertThat(output.texts()).containsExactly("too-long!abcd", "too-long!€fg", "too-long!hijk");
    assertThat(output.offsets()).containsExactly(0L, 4L, 9L);
    assertThat(Output.of("abcde\r\n\r\n", "max-event-bytes=5", "breaker=" + type).texts())
        .containsExactly("abcde");
  }

  @Test
  void invalidBytesAreRejectedOrReplaced() {
    byte[] input = "café ok\ntea\n".getBytes(ISO_8859_1);
    Output rejected = Output.of(input, spec());
    assertThat(rejected.texts()).containsExactly("bad-encoding!caf\uFFFD ok", "tea");
    assertThat(rejected.firstError()).contains("0xE9", "grok.charset");
    assertThat(Output.of(input, spec("invalid-bytes=replace")).texts())
        .containsExactly("caf\uFFFD ok", "tea");
  }

  @Test
  void validUtf8IsWhatTheJdkCallsValid() {
    byte[] edges = HexFormat.of().parseHex("417f808f909fa0bec0c1c2dfe0e1edeef0f1f4f5ff");
    Random random = new Random(1);
    BreakerSpec spec = spec();
    int valid = 0;
    for (int run = 0; run < 30_000; run++) {
      byte[] line = "a line of some length".getBytes(UTF_8);
      for (int i = random.nextInt(line.length), n = 2 + random.nextInt(3); n > 0; n--, i++) {
        line[Math.min(i, line.length - 1)] = edges[random.nextInt(edges.length)];
      }
      boolean expected = !new String(line, UTF_8).contains("\uFFFD");
      valid += expected ? 1 : 0;
      assertThat(Output.of(line, spec).items.get(0).error() == null).isEqualTo(expected);
    }
    assertThat(valid).isGreaterThan(100);
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-16, UTF-16LE, true, é😀x",
    "UTF-16, UTF-16BE, true, é😀x",
    "UTF-16LE, UTF-16LE, false, abc",
    "UTF-16, UTF-16BE, false, é😀x",
    "UTF-16LE, UTF-16LE, true, é😀x",
    "UTF-32, UTF-32LE, true, é😀x",
    "windows-1252, windows-1252, false, é€x",
    "Shift_JIS, Shift_JIS, false, 日本ｱx",
    "GB18030, GB18030, false, 日😀x",
    "IBM037, IBM037, false, abc"
  })
  void offsetsAreInTheFilesOwnBytes(String declared, Charset actual, boolean mark, String text) {
    String bom = mark ? "\uFEFF" : "";
    Output output =
        Output.of((bom + text + "\r\n" + text).getBytes(actual), spec("charset=" + declared));
    assertThat(output.texts()).containsExactly(text, text);
    assertThat(output.offsets())
        .containsExactly(
            (long) bom.getBytes(actual).length,
            (long) (bom + text + "\r\n").getBytes(actual).length);
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8, UTF-16LE, true",
    "UTF-8, UTF-16BE, true",
    "UTF-8, UTF-16LE, false",
    "UTF-8, UTF-16BE, false",
    "UTF-8, UTF-32LE, false",
    "UTF-8, UTF-32BE, false",
    "windows-1252, UTF-8, true",
    "windows-1252, UTF-16LE, false",
    "UTF-16, UTF-16LE, false",
    "UTF-16LE, UTF-16BE, true",
    "UTF-16LE, UTF-16BE, false"
  })
  void anotherCharsetGivesOnlyRejectsThatNameTheOption(
      String declared, Charset actual, boolean mark) {
    byte[] input = ((mark ? "\uFEFF" : "") + "n=1\r\nn=2\r\n").getBytes(actual);
    for (String type : new String[] {"line", "none", "json", "csv", "stack-trace"}) {
      Output output = Output.of(input, spec("charset=" + declared, "breaker=" + type));
      assertThat(output.each(Output.Item::error))
          .isNotEmpty()
          .allSatisfy(error -> assertThat(error).contains("bad-encoding", "grok.charset"));
    }
  }

  @Test
  void replacingInvalidBytesDoesNotHideUtf16() {
    byte[] input = "n=1\n".getBytes(Charset.forName("UTF-16LE"));
    assertThat(Output.of(input, spec("invalid-bytes=replace")).texts())
        .allMatch(text -> text.startsWith("bad-encoding!"));
  }

  @Test
  void aHoleOrALaterNulIsPartOfItsEvent() {
    assertThat(Output.of("\0\0\0\0\0first\nsecond\0\n").texts())
        .containsExactly("\0\0\0\0\0first", "second\0");
  }

  @Test
  void aLoneSurrogateOrHalfACharacterSpoilsOnlyItsLine() {
    byte[] input = HexFormat.of().parseHex("610000d80a0062000a006300" + "64");
    assertThat(Output.of(input, spec("charset=UTF-16LE")).texts())
        .containsExactly("bad-encoding!a\uFFFD", "b", "bad-encoding!c\uFFFD");
  }

  @Test
  void colourCodesAreRemovedButAStrayEscapeSwallowsNothing() {
    String e = "\u001b";
    Output output =
        Output.of(
            "@[1;31mERROR@(B@[0m full\n@[0m\n@[32m@]8;;http://x@\\link@]8;;\u0007\n@]no end\n@x@["
                .replace("@", e),
            "strip-ansi=true");
    assertThat(output.texts())
        .containsExactly("ERROR full", "link", e + "]no end", e + "x" + e + "[");
    assertThat(output.offsets()).startsWith(0L, 30L);
  }

  @ParameterizedTest
  @CsvSource({
    "charset=UTF-9, must be a charset",
    "charset=ISO-2022-JP, checkpoint",
    "max-event-bytes=0, from 4 bytes",
    "breaker=lines, 'one of none, line'",
    "breaker.flush-timeout=soon, duration"
  })
  void badOptionsAreRefused(String option, String words) {
    assertThatThrownBy(() -> spec(option))
        .isInstanceOf(SpecException.class)
        .hasMessageContainingAll("grok." + option.substring(0, option.indexOf('=')), words);
  }
}
