package io.github.flinkgrok.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClassNamesTest {
  @Test
  void noTwoClassesOfTheProductShareAName() throws IOException {
    List<String> names = new ArrayList<>();
    for (String module : List.of("core", "sql", "convert", "cli")) {
      try (Stream<Path> files = Files.walk(Path.of("../flink-grok-" + module + "/src/main/java"))) {
        files
            .map(file -> file.getFileName().toString())
            .filter(name -> name.matches("[A-Z].*"))
            .forEach(names::add);
      }
    }
    assertThat(names).contains("GrokSpec.java").doesNotHaveDuplicates();
  }
}
