package io.github.flinkgrok.breaker;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.config.BreakerSpecs;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Input: a byte that picks a breaker, one that picks a chunk size, and the log. Saving and
 * restoring after every chunk gives the events of one whole read.
 */
public final class BreakerFuzz {
  private static final List<BreakerSpec> SPECS =
      Stream.of(
              "breaker=line",
              "breaker=none",
              "breaker=indented",
              "breaker=stack-trace",
              "breaker=timestamp",
              "breaker=regex;breaker.regex=\\n+(?=\\d)|^--$",
              "breaker=starts-with;breaker.starts-with=%{INT} ",
              "breaker=json",
              "breaker=json-array",
              "breaker=json-array;breaker.array-field=a;breaker.parent-fields-to-copy=*",
              "breaker=csv",
              "breaker=header",
              "breaker=azure-vnet-flow")
          .flatMap(
              breaker ->
                  Stream.of(
                          "",
                          ";max-event-bytes=64",
                          ";strip-ansi=true;invalid-bytes=replace",
                          ";envelope=cri",
                          ";envelope=docker",
                          ";envelope=json;envelope.text=log;envelope.key=stream",
                          ";charset=UTF-16")
                      .map(more -> BreakerSpecs.spec((breaker + more).split(";", -1))))
          .toList();

  private BreakerFuzz() {}

  public static void run(byte[] input) throws IOException {
    if (input.length < 2) {
      return;
    }
    BreakerSpec spec = SPECS.get((input[0] & 0xFF) % SPECS.size());
    int chunk = 1 + (input[1] & 0x1F);
    byte[] log = Arrays.copyOfRange(input, 2, input.length);
    Output chunked = new Output();
    Breaker breaker = spec.newBreaker("app.log");
    for (int at = 0; at < log.length; at += chunk) {
      breaker.feed(log, at, Math.min(log.length, at + chunk), chunked);
      breaker.restore(breaker.save());
    }
    breaker.finish(chunked);
    assertThat(chunked.items).isEqualTo(Output.of(log, spec).items);
  }
}
