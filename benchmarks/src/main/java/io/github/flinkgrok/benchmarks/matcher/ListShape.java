package io.github.flinkgrok.benchmarks.matcher;

import java.util.List;
import java.util.Random;

/** How the anchored patterns of a list differ from each other. Each has its own kind of line. */
public enum ListShape {
  /** As when a stream holds the logs of many programs. */
  OWN_START("Each starts with its own word"),
  /** As in a firewall's log: only the end of the line tells the patterns apart. */
  SHARED_HEADER("All share a syslog header");

  private static final List<String> SUBJECTS =
      List.of(
          "session",
          "tunnel",
          "lease",
          "backup",
          "login",
          "upload",
          "query",
          "route",
          "probe",
          "session key");
  private static final List<String> VERBS =
      List.of("opened", "closed", "denied", "timed out", "not opened");

  static final int KINDS = SUBJECTS.size() * VERBS.size();

  final String label;

  ListShape(String label) {
    this.label = label;
  }

  String pattern(int kind) {
    return "^"
        + arrange(kind, "%{SYSLOGBASE}", "for %{USER:user} from %{IP:peer} port %{INT:port:int}");
  }

  String line(int kind, Random random) {
    return arrange(
        kind,
        "Mar %s 10:%s:07 gateway-%s daemon[%s]:"
            .formatted(
                10 + random.nextInt(20),
                10 + random.nextInt(50),
                random.nextInt(9),
                1 + random.nextInt(9999)),
        "for user%s from 192.0.2.%s port %s"
            .formatted(random.nextInt(500), random.nextInt(256), random.nextInt(65536)));
  }

  private String arrange(int kind, String header, String details) {
    String own = SUBJECTS.get(kind / VERBS.size()) + " " + VERBS.get(kind % VERBS.size());
    return String.join(
        " ", this == OWN_START ? List.of(own, header, details) : List.of(header, own, details));
  }
}
