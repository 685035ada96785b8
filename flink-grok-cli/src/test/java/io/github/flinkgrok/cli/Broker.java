package io.github.flinkgrok.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Time;

/** A real Kafka broker in this JVM, on free ports of the loopback interface. */
final class Broker implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";

  final String address;
  private final KafkaRaftServer server;
  private final KafkaProducer<byte[], byte[]> producer;

  Broker(Path folder) throws IOException {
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
            Map.of("bootstrap.servers", address, "linger.ms", "0"),
            new ByteArraySerializer(),
            new ByteArraySerializer());
  }

  /** Sends messages without keys; null is a tombstone. A topic is created on first use. */
  void send(String topic, String... values) throws Exception {
    for (String value : values) {
      sendKeyed(topic, null, value);
    }
  }

  void sendKeyed(String topic, String key, String value) throws Exception {
    sendBytes(topic, bytes(key), bytes(value));
  }

  void sendBytes(String topic, byte[] key, byte[] value) throws Exception {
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
    assertThat(status).as(report.toString(UTF_8)).isZero();
  }

  private static byte[] bytes(String text) {
    return text == null ? null : text.getBytes(UTF_8);
  }
}
