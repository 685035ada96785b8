package io.github.flinkgrok.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.NullNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Small model-written inputs with their right rows, or the words of their refusal, run through
 * {@code parse}.
 */
class CasesTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path folder;

  @TestFactory
  List<DynamicTest> cases() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (File file : new File("src/test/resources/cases").listFiles()) {
      for (String line : Files.readAllLines(file.toPath())) {
        JsonNode example = JSON.readTree(line);
        tests.add(dynamicTest(example.get("id").asText(), () -> check(example)));
      }
    }
    return tests;
  }

  private void check(JsonNode example) throws IOException {
    Run run = parse(example);
    String about = example.get("id").asText() + ": " + run.err();
    if (example.has("refused")) {
      assertThat(run.status()).as(about).isEqualTo(2);
      example.get("refused").forEach(word -> assertThat(run.err()).contains(word.asText()));
      return;
    }
    JsonNode rows = example.get("rows");
    boolean onlyRejects = rows.valueStream().allMatch(row -> row.has("_error"));
    assertThat(run.status()).as(about).isEqualTo(onlyRejects ? 1 : 0);
    List<String> lines = run.out().lines().toList();
    assertThat(lines).as(about).hasSize(rows.size());
    for (int i = 0; i < rows.size(); i++) {
      checkRow(JSON.readTree(lines.get(i)), rows.get(i), about);
    }
  }

  /** Only the listed keys are compared, and {@code _error} by its start. */
  private static void checkRow(JsonNode actual, JsonNode expected, String about) {
    assertThat(actual.hasNonNull("_error")).as(about + actual).isEqualTo(expected.has("_error"));
    for (Map.Entry<String, JsonNode> column : expected.properties()) {
      JsonNode value =
          actual.has(column.getKey()) ? actual.get(column.getKey()) : NullNode.instance;
      if (column.getKey().equals("_error")) {
        assertThat(value.asText()).as(about).startsWith(column.getValue().asText());
      } else {
        assertThat(value).as(about + column.getKey()).isEqualTo(column.getValue());
      }
    }
  }

  private Run parse(JsonNode example) throws IOException {
    List<String> args = new ArrayList<>(List.of("parse"));
    if (example.has("columns")) {
      args.addAll(List.of("--columns", example.get("columns").asText()));
    }
    for (Map.Entry<String, JsonNode> option : example.get("options").properties()) {
      args.addAll(List.of("-D", "grok." + option.getKey() + "=" + option.getValue().asText()));
    }
    args.add(Files.write(folder.resolve("case.log"), bytes(example.get("input"))).toString());
    return Run.of("", args.toArray(String[]::new));
  }

  /** Text, hexadecimal bytes, or parts with the number of times that each is repeated. */
  private static byte[] bytes(JsonNode input) {
    if (input.isObject()) {
      return HexFormat.of().parseHex(input.get("hex").asText());
    }
    if (input.isArray()) {
      return input
          .valueStream()
          .map(part -> part.get(0).asText().repeat(part.get(1).asInt()))
          .collect(Collectors.joining())
          .getBytes(UTF_8);
    }
    return input.asText().getBytes(UTF_8);
  }
}
