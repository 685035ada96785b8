package io.github.flinkgrok.benchmarks.json;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.UUID;

/** The two JSON logs, each made from the lines of an access log. */
enum JsonLog {
  /** The line as a Kubernetes shipper wraps it. */
  SHIPPED(
      "clientip STRING, ident STRING, auth STRING, `timestamp` TIMESTAMP_LTZ(3), verb STRING,"
          + " request STRING, httpversion DOUBLE, rawrequest STRING, response INT, `bytes` BIGINT,"
          + " referrer STRING, agent STRING"),
  /** Its fields, as a program that logs JSON writes them. */
  LINES(
      "ts TIMESTAMP_LTZ(3), client STRING, verb STRING, path STRING, status INT, `bytes` BIGINT,"
          + " took DOUBLE, cached BOOLEAN, agent STRING");

  private static final Instant START = Instant.parse("2025-03-05T10:00:00Z");

  final String columns;

  JsonLog(String columns) {
    this.columns = columns;
  }

  String line(String access, int number) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    String time = START.plusMillis(7L * number).toString();
    if (this == SHIPPED) {
      json.put("time", time).put("stream", "stdout").put("log", access + "\n");
      json.putObject("kubernetes")
          .put("pod_name", "web-7d9c5b6f4-" + number % 20)
          .put("namespace_name", "shop")
          .put("pod_id", new UUID(number % 20, 1).toString())
          .put("host", "node-12.internal")
          .put("container_name", "nginx")
          .put("container_image", "library/nginx:1.27")
          .putObject("labels")
          .put("app", "web")
          .put("pod-template-hash", "7d9c5b6f4");
    } else {
      String[] words = access.split(" ", -1);
      json.put("ts", time)
          .put("client", words[0])
          .put("verb", words[5].substring(1))
          .put("path", words[6])
          .put("status", Integer.parseInt(words[8]))
          .put("bytes", bytes(access))
          .put("took", number % 997 / 1000.0)
          .put("cached", number % 3 == 0)
          .put("agent", access.substring(access.lastIndexOf(" \"") + 2, access.length() - 1));
    }
    return json.toString();
  }

  static long bytes(String access) {
    String bytes = access.split("\" ", -1)[1].split(" ", -1)[1];
    return bytes.equals("-") ? 0 : Long.parseLong(bytes);
  }
}
