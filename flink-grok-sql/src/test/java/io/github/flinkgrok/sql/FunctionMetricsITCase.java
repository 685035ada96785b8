package io.github.flinkgrok.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.testutils.InMemoryReporter;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.TableResult;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FunctionMetricsITCase {
  /** A reporter serves one cluster only, so it cannot be shared with other tests. */
  private static final InMemoryReporter METRICS = InMemoryReporter.createWithRetainedMetrics();

  @RegisterExtension
  static final MiniClusterExtension CLUSTER =
      SqlTestBase.cluster(METRICS.addToConfiguration(new Configuration()));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GROK(line, 'n=%{NOTSPACE:n}', 'n INT')",
        "GROK_REGEX(line, 'n=(.+)', 'n INT')",
        "GROK_EVENTS(line, 'grok.regex:n=(.+)', 'n INT')"
      })
  void eachTableFunctionHasTheMetricsOfParsing(String call) throws Exception {
    assertThat(counters("'n=1', 'n=2', 'n=x', 'bad'", call))
        .containsAllEntriesOf(
            Map.of(
                "events", 4L,
                "pattern.1.hits", 3L,
                "reason.bad-value.rejects", 1L,
                "reason.no-match.rejects", 1L));
  }

  @Test
  void stepsAndWarningsAreCounted() throws Exception {
    String options =
        "grok.step.2.when:rest, grok.step.2.source:rest, grok.step.2.on-miss:continue,"
            + " grok.step.2.regex:n=(?<n>.), grok.step.2.regex.2:m=(?<n>.),"
            + " grok.fields.n.on-error:null";
    String call = "GROK_REGEX(line, '>(?<rest>.*)', 'n INT', '%s')".formatted(options);

    assertThat(counters("'>n=1', '>m=2', '>m=x', '>?', '>', 'bad'", call))
        .containsAllEntriesOf(
            Map.of(
                "step.1.hits", 5L,
                "step.1.misses", 1L,
                "step.2.hits", 3L,
                "step.2.misses", 1L,
                "step.2.skips", 1L,
                "step.2.pattern.2.hits", 2L,
                "warnings", 1L));
  }

  private Map<String, Long> counters(String lines, String call) throws Exception {
    TableEnvironment tables = SqlTestBase.environment(EnvironmentSettings.inStreamingMode());
    tables.executeSql("CREATE TABLE sink (n INT) WITH ('connector' = 'blackhole')");
    TableResult result =
        tables.executeSql(
            "INSERT INTO sink SELECT n FROM (VALUES %s) AS v (line), LATERAL TABLE(%s)"
                .formatted(lines, call));
    result.await();
    JobID job = result.getJobClient().orElseThrow().getJobID();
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
