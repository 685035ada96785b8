package io.github.flinkgrok.cli;

import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricConfig;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.metrics.reporter.MetricReporterFactory;

/** A metric reporter that keeps the counters of parsing, after their job too. */
public final class Counters implements MetricReporterFactory, MetricReporter {
  static final String ENABLE =
      "SET 'metrics.reporter.test.factory.class' = '" + Counters.class.getName() + "';";

  private static final Map<String, Counter> BY_NAME = new ConcurrentHashMap<>();

  /** The count of the latest metric with a name such as {@code deserializer.grok.events}. */
  static long count(String name) {
    return BY_NAME.get(name).getCount();
  }

  @Override
  public MetricReporter createMetricReporter(Properties properties) {
    return this;
  }

  @Override
  public void notifyOfAddedMetric(Metric metric, String name, MetricGroup group) {
    String identifier = group.getMetricIdentifier(name);
    int start =
        identifier.indexOf(identifier.contains("deserializer.") ? "deserializer." : "grok.");
    if (start >= 0 && metric instanceof Counter counter) {
      BY_NAME.put(identifier.substring(start), counter);
    }
  }

  @Override
  public void notifyOfRemovedMetric(Metric metric, String name, MetricGroup group) {}

  @Override
  public void open(MetricConfig config) {}

  @Override
  public void close() {}
}
