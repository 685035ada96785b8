package io.github.flinkgrok.breaker;

import static io.github.flinkgrok.config.BreakerSpecs.spec;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class BreakerDocsTest {
  @Test
  void theExamplesGiveTheirEvents() throws IOException {
    List<String> examples =
        Files.readAllLines(Path.of(System.getProperty("project.root"), "docs/breakers.md")).stream()
            .filter(line -> line.matches("\\| `\\w+=.*"))
            .toList();
    assertThat(examples).isNotEmpty();
    for (String example : examples) {
      String[] cells = example.split("\\|", -1);
      String[] options = code(cells[1]).toArray(String[]::new);
      Output output = Output.of(code(cells[2]).get(0), options);
      assertThat(spec(options).rule().givesFields() ? output.fields() : output.texts())
          .isEqualTo(code(cells[3]));
    }
  }

  private static List<String> code(String cell) {
    return Pattern.compile("`(.*?)`")
        .matcher(cell)
        .results()
        .map(span -> span.group(1).replace("\\n", "\n"))
        .toList();
  }
}
