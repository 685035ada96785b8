package io.github.flinkgrok.config;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.parse.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.util.TimeUtils;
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
    assertThat(listed)
        .containsExactlyInAnyOrderElementsOf(
            ValidKeys.templates().stream().map(key -> "grok." + key).toList());
  }

  @Test
  void theOptionsPageGivesTheCataloguesDefaults() throws IOException {
    List<String> rows =
        page("options.md").stream().filter(line -> line.startsWith("| `grok.")).toList();
    for (OptionCatalog.Entry entry : OptionCatalog.entries()) {
      ConfigOption<?> option = entry.option();
      if (option.hasDefaultValue()) {
        String row =
            rows.stream()
                .filter(each -> code(each, 0).contains("grok." + option.key()))
                .findAny()
                .orElseThrow();
        Object value = option.defaultValue();
        assertThat(row.split("\\|", -1)[2].replace("`", "").strip())
            .as(option.key())
            .isEqualTo(
                value instanceof Duration time
                    ? TimeUtils.formatWithHighestUnit(time)
                    : value.toString());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"columns.md", "steps.md", "rejects.md"})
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
