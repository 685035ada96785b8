package io.github.flinkgrok.benchmarks.stream;

import io.github.flinkgrok.benchmarks.Logs;
import io.github.flinkgrok.benchmarks.breaking.JavaLog;
import io.github.flinkgrok.benchmarks.job.AccessLogJob;
import io.github.flinkgrok.benchmarks.job.Totals;
import io.github.flinkgrok.testing.kafka.Broker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Fills the topic that a job reads, and says what the job must give. */
final class Topics {
  static final String NAME = "logs";
  private static final int PARTITIONS = 4;
  private static final int PODS = 1000;

  /** How many pods write at the same time. */
  private static final int INTERLEAVED = 20;

  private static final String MESSAGE =
      """
      {"@timestamp":1772409600.123456,"time":"2026-03-02T00:00:00.123456789Z","stream":"stdout",\
      "_p":"F","log":"%s","kubernetes":{"pod_name":"checkout-7d9f8b6c5-%d","namespace_name":"shop",\
      "labels":{"app":"checkout","tier":"web"},"host":"node-17","container_name":"server"}}\
      """;

  private Topics() {}

  /** An access log, one line in each message. The sum is that of the byte counts. */
  static Totals accessLog(Broker broker, long bytes) throws Exception {
    broker.createTopic(NAME, PARTITIONS);
    List<String> lines = Logs.access();
    int copies = 0;
    for (long sent = 0; sent < bytes; copies++) {
      for (int i = 0; i < lines.size(); i++) {
        broker.queue(NAME, i % PARTITIONS, null, null, lines.get(i));
        sent += lines.get(i).length();
      }
    }
    broker.flush();
    return AccessLogJob.GROK_FORMAT.expected(lines, copies);
  }

  /**
   * A Java log, dealt to pods and wrapped as by Fluent Bit. The sum is of the messages' lengths.
   */
  static Totals pods(Broker broker, long textBytes, Path scratch) throws Exception {
    broker.createTopic(NAME, PARTITIONS);
    String[] events =
        Files.readString(JavaLog.write(scratch, textBytes).file())
            .stripTrailing()
            .split("\n(?=\\d{4}-)", -1);
    for (int first = 0; first < events.length; first += INTERLEAVED) {
      List<List<String>> group =
          Arrays.stream(events, first, Math.min(first + INTERLEAVED, events.length))
              .map(event -> event.lines().toList())
              .toList();
      int longest = group.stream().mapToInt(List::size).max().orElse(0);
      for (int line = 0; line < longest; line++) {
        for (int i = 0; i < group.size(); i++) {
          if (line < group.get(i).size()) {
            int pod = (first + i) % PODS;
            String text = group.get(i).get(line).replace("\t", "\\t");
            broker.queue(NAME, pod % PARTITIONS, null, null, MESSAGE.formatted(text, pod));
          }
        }
      }
    }
    broker.flush();
    return new Totals(
        events.length,
        Stream.of(events).mapToLong(event -> event.length() - event.indexOf(" - ") - 3).sum());
  }
}
