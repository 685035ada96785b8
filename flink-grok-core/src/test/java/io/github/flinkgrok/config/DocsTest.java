package io.github.flinkgrok.config;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.parse.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DocsTest {
  private static final Pattern CODE = Pattern.compile("`` (.*?) ``|`(.*?)`");

  private static List<String> page(String name) throws IOException {
    return Files.readAllLines(Path.of(System.getProperty("project.root"), "docs", name));
  }

  private static List<String> code(String tableRow, int cell) {
    return CODE.matcher(tableRow.split("\\|", -1)[cell + 1])
        .results()
        .map(span -> span.group(span.group(1) == null ? 2 : 1))
        .toList();
  }

  @Test
  void theOptionsPageListsExactlyTheKeysThatAreAccepted() throws IOException {
    Set<String> listed =
        page("options.md").stream()
            .filter(line -> line.startsWith("| `grok."))
            .flatMap(line -> code(line, 0).stream())
            .collect(toSet());
    Options options = new Options(Map.of());
    assertThat(new ResolvedSpec(options, BreakerType.LINE)).isNotNull();
    assertThat(listed).containsExactlyInAnyOrderElementsOf(options.askedKeys());
  }

  @ParameterizedTest
  @ValueSource(strings = {"columns.md", "rejects.md"})
  void theExamplesGiveTheirRows(String name) throws IOException {
    int examples = 0;
    boolean inExamples = false;
    for (String line : page(name)) {
      if (inExamples && line.startsWith("| ")) {
        Table table = Table.of(code(line, 2).get(0), code(line, 1).toArray(String[]::new));
        assertThat(table.row(code(line, 3).get(0)).replace("|", ", "))
            .as(line)
            .isEqualTo(code(line, 4).get(0));
        examples++;
      }
      inExamples = line.startsWith("| Rule | Options |") || (inExamples && !line.isEmpty());
    }
    assertThat(examples).isPositive();
  }
}
