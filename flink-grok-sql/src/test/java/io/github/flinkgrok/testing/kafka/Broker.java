package io.github.flinkgrok.testing.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Time;
import org.jspecify.annotations.Nullable;

/** A real Kafka broker in this JVM, on free ports of the loopback interface. */
public final class Broker implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";

  public final String address;
  private final AtomicReference<Exception> failure = new AtomicReference<>();
  private final KafkaRaftServer server;
  private final KafkaProducer<byte[], byte[]> producer;

  public Broker(Path folder) throws IOException {
    String controller;
    try (ServerSocket one = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        ServerSocket other = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      address = LOOPBACK + ":" + one.getLocalPort();
      controller = LOOPBACK + ":" + other.getLocalPort();
    }
    Properties settings = new Properties();
    settings.putAll(
        Map.ofEntries(
            entry("process.roles", "broker,controller"),
            entry("node.id", "1"),
            entry("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller),
            entry("controller.listener.names", "CONTROLLER"),
            entry("controller.quorum.voters", "1@" + controller),
            entry("log.dirs", folder.resolve("data").toString()),
            entry("log.cleaner.dedupe.buffer.size", "2097152"),
            // So that a reader fails if it lacks this codec.
            entry("compression.type", "zstd"),
            entry("offsets.topic.num.partitions", "1"),
            entry("offsets.topic.replication.factor", "1")));
    format(settings, folder.resolve("server.properties"));
    server = new KafkaRaftServer(KafkaConfig.fromProps(settings), Time.SYSTEM);
    server.startup();
    producer =
        new KafkaProducer<>(
            Map.of(
                "bootstrap.servers",
                address,
                "linger.ms",
                "0",
                "batch.size",
                "262144",
                // Else a new partition can refuse the first batch and take the second.
                "max.in.flight.requests.per.connection",
                "1"),
            new ByteArraySerializer(),
            new ByteArraySerializer());
  }

  /** Creates an uncompressed topic that keeps records of any age. */
  public void createTopic(String topic, int partitions) throws Exception {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", address))) {
      NewTopic created =
          new NewTopic(topic, partitions, (short) 1)
              .configs(Map.of("compression.type", "uncompressed", "retention.ms", "-1"));
      admin.createTopics(List.of(created)).all().get();
    }
  }

  /**
   * Queues a message, which {@link #flush} waits for.
   *
   * @param timestamp null for the clock's
   */
  public void queue(
      String topic,
      int partition,
      @Nullable Long timestamp,
      @Nullable String key,
      @Nullable String value) {
    var unused =
        producer.send(
            new ProducerRecord<>(topic, partition, timestamp, bytes(key), bytes(value)),
            (sent, fault) -> failure.compareAndSet(null, fault));
  }

  public void flush() throws Exception {
    producer.flush();
    if (failure.get() != null) {
      throw failure.get();
    }
  }

  /** Sends messages without keys; null is a tombstone. A topic is created on first use. */
  public void send(String topic, String... values) throws Exception {
    for (String value : values) {
      sendKeyed(topic, null, value);
    }
  }

  public void sendKeyed(String topic, String key, String value) throws Exception {
    sendBytes(topic, bytes(key), bytes(value));
  }

  public void sendBytes(String topic, byte[] key, byte[] value) throws Exception {
    producer.send(new ProducerRecord<>(topic, key, value)).get();
  }

  @Override
  public void close() {
    producer.close();
    server.shutdown();
    server.awaitShutdown();
  }

  private static void format(Properties settings, Path file) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      settings.store(out, null);
    }
    ByteArrayOutputStream report = new ByteArrayOutputStream();
    String[] command = {"format", "--config=" + file, "--cluster-id=" + Uuid.randomUuid()};
    int status = StorageTool.execute(command, new PrintStream(report, true, UTF_8));
    if (status != 0) {
      throw new IOException(report.toString(UTF_8));
    }
  }

  private static byte[] bytes(String text) {
    return text == null ? null : text.getBytes(UTF_8);
  }
}
