package io.github.flinkgrok.benchmarks.steps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.apache.flink.types.Row;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ApproachesTest {
  @ParameterizedTest
  @EnumSource
  void givesTheRowThatALineWasMadeOf(Approach approach) {
    Approach.LineParser parser = approach.newParser();
    Random random = new Random(2);
    for (int i = 0; i < 200; i++) {
      GeneratedLine line = approach.line(i, random);
      byte[] bytes = line.text().getBytes(UTF_8);
      assertThat(approach.asRow(parser.parse(bytes, 0, bytes.length)))
          .isEqualTo(Row.of(line.row().toArray()));
    }
  }
}
