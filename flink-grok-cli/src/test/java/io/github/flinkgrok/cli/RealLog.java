package io.github.flinkgrok.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A log that {@code tools/record-logs} recorded, and what it knew of the log without parsing it.
 */
record RealLog(String name, JsonNode facts) {
  private static final Path FOLDER = Path.of("src/test/resources/real-logs");

  static List<RealLog> all() throws IOException {
    List<RealLog> logs = new ArrayList<>();
    try (Stream<Path> files = Files.list(FOLDER)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".json")).sorted().toList()) {
        String name = file.getFileName().toString().replace(".json", "");
        logs.add(new RealLog(name, new ObjectMapper().readTree(file.toFile())));
      }
    }
    return logs;
  }

  /** The copy has the time of the recording, which gives syslog's times their year. */
  Path copyTo(Path folder) throws IOException {
    Path copy = Files.copy(FOLDER.resolve(name + ".log"), folder.resolve(name + ".log"));
    return Files.setLastModifiedTime(copy, FileTime.from(instant("to")));
  }

  String zone() {
    return facts.get("zone").asText();
  }

  /** Checks that there is one time for each event, and that the program was running then. */
  void checkTimes(List<String> times) {
    assertThat(times)
        .hasSize(facts.get("events").asInt())
        .map(Instant::parse)
        .allSatisfy(time -> assertThat(time).isBetween(instant("from"), instant("to")));
  }

  private Instant instant(String key) {
    return Instant.ofEpochSecond(facts.get(key).asLong());
  }

  @Override
  public String toString() {
    return name;
  }
}
