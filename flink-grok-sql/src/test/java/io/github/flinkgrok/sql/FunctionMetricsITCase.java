package io.github.flinkgrok.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.common.JobID;
import org.apache.flink.metrics.Counter;
import org.apache.flink.table.api.TableResult;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FunctionMetricsITCase extends SqlTestBase {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "GROK(line, 'n=%{NOTSPACE:n}', 'n INT')",
        "GROK_REGEX(line, 'n=(.+)', 'n INT')",
        "GROK_EVENTS(line, 'grok.regex:n=(.+)', 'n INT')"
      })
  void eachTableFunctionHasTheMetricsOfParsing(String call) throws Exception {
    tables.executeSql("CREATE TABLE sink (n INT) WITH ('connector' = 'blackhole')");
    TableResult result =
        tables.executeSql(
            "INSERT INTO sink SELECT n FROM (VALUES 'n=1', 'n=2', 'n=x', 'bad') AS v (line),"
                + " LATERAL TABLE(%s)".formatted(call));
    result.await();

    assertThat(counters(result.getJobClient().orElseThrow().getJobID()))
        .containsAllEntriesOf(
            Map.of(
                "events", 4L,
                "pattern.1.hits", 3L,
                "reason.bad-value.rejects", 1L,
                "reason.no-match.rejects", 1L));
  }

  private static Map<String, Long> counters(JobID job) {
    Map<String, Long> counts = new HashMap<>();
    METRICS
        .findMetrics(job, "\\.grok\\.")
        .forEach(
            (name, metric) -> {
              if (metric instanceof Counter counter) {
                counts.put(name.replaceFirst(".*\\.grok\\.", ""), counter.getCount());
              }
            });
    return counts;
  }
}
