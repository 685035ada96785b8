package io.github.flinkgrok.breaker;

import io.github.flinkgrok.decode.AnsiStripper;
import io.github.flinkgrok.decode.LineEnds;
import io.github.flinkgrok.decode.Origin;
import io.github.flinkgrok.decode.Stage;

/** Builds the chain of stages that follows the decoder. */
final class Stages {
  private Stages() {}

  static Stage of(BreakerSpec spec, Input input, Origin origin) {
    return spec.decoding().stripAnsi()
        ? new AnsiStripper(origin, stripped -> of(spec.rule(), input, stripped))
        : of(spec.rule(), input, origin);
  }

  private static Stage of(Rule rule, Input input, Origin origin) {
    if (rule.cut().type() == BreakerType.LINE) {
      Emitter emitter = new Emitter(input, origin, rule);
      return new LineSplitter(new SingleLines(emitter, emitter::emit), rule.maxEventBytes(), true);
    }
    return new LineEnds(
        origin,
        lines -> {
          Emitter emitter = new Emitter(input, lines, rule);
          return new PendingEvent(emitter, emitter::emit);
        });
  }
}
