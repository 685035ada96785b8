package io.github.flinkgrok.parse;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class NullElementsTest {
  @Test
  void theElementsOfAJsonArrayKeepTheirPositions() {
    assertThat(
            Table.of("a ARRAY<INT>, b ARRAY<STRING>", "breaker=json")
                .row("{\"a\":[1,null,2],\"b\":[null,\"x\"]}"))
        .isEqualTo("[1, NULL, 2]|[NULL, x]");
  }
}
