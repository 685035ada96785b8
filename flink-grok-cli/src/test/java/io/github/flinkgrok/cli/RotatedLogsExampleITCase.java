package io.github.flinkgrok.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RotatedLogsExampleITCase {
  @Test
  void theWindowsCountEveryEventOfBothHosts() {
    Run run = Run.of("", "sql", "--json", "examples/rotated-logs.sql");

    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.out().lines().map(line -> line.replace(" ", "")))
        .satisfiesExactlyInAnyOrder(
            line -> assertThat(line).contains("T09:00", "\"hosts\":2,\"events\":18,\"errors\":6"),
            line -> assertThat(line).contains("T10:00", "\"hosts\":2,\"events\":15,\"errors\":4"),
            line -> assertThat(line).contains("T11:00", "\"hosts\":2,\"events\":17,\"errors\":5"));
  }
}
