package io.github.flinkgrok.breaker;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class EnvelopeTest {
  @Test
  void partialLinesAreJoinedPerStreamAndKeepTheirFirstPlace() {
    Output output =
        Output.of("t stdout P hel\r\nt stderr F warn\nt stdout F lo\nt stdout F\n", "envelope=cri");
    assertThat(output.texts()).containsExactly("warn", "hello");
    assertThat(output.offsets()).containsExactly(16L, 0L);
    assertThat(output.lines()).containsExactly(2L, 1L);
  }

  @Test
  void eachStreamHasItsOwnBreaker() {
    String log =
        """
        t stderr F \u001b[31mboom
        t stdout F one
        t stderr F \tat A
        t stdout F two
        t stderr F\s
        t stderr F \tat B
        """;
    assertThat(Output.of(log, "envelope=cri", "breaker=indented", "strip-ansi=true").texts())
        .containsExactly("one", "boom\n\tat A\n\n\tat B", "two");
  }

  @Test
  void aCarriageReturnBelongsToTheWrappedText() {
    assertThat(Output.of("t stdout F 10%\r20%\n", "envelope=cri").texts())
        .containsExactly("10%", "20%");
  }

  @Test
  void otherLinesAndAnUnfinishedOneAreRejected() {
    assertThat(
            Output.of("plain\nt stdout Failed\nt stdout F ok\nt stdout P cut\n", "envelope=cri")
                .texts())
        .containsExactly("malformed!plain", "malformed!t stdout Failed", "ok", "malformed!cut");
  }

  @Test
  void dockerLinesWrapAnyBreaker() {
    String log =
        """
        {"log":"{\\"a\\":","stream":"stdout","time":"t"}
        {"log":"{\\"a\\":\\"\\u003c\\"}\\r\\n","stream":"stderr","time":"t"}
        {"log":"1}\\n","stream":"stdout","time":"t"}
        {"msg":"x"}
        """;
    assertThat(Output.of(log, "envelope=docker", "breaker=json").fields())
        .containsExactly("a=<", "a=1", "malformed!{\"msg\":\"x\"}");
  }

  @Test
  void anEventHasTheRuntimesTimeAndStreamOfItsFirstLine() {
    String cri =
        "t1 stderr P bo\nt2 stdout F one\nt3 stderr F om\nt4 stderr F  at A\nt5 stdout F two";
    assertThat(Output.of(cri, "envelope=cri", "breaker=indented").envelopes())
        .containsExactly("time=t2 stream=stdout", "time=t1 stream=stderr", "time=t5 stream=stdout");
    String docker =
        """
        {"log":"a\\n","stream":"stderr","time":"t1"}
        {"log":"b\\n"}
        """;
    assertThat(Output.of(docker, "envelope=docker").envelopes())
        .containsExactly("time=t1 stream=stderr", "stream=stdout");
  }
}
