package io.github.flinkgrok.breaker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.breaker.csv.CsvCells;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvCellsTest {
  private static final List<String> PARTS = List.of("a", "n", "é", " ", ",", "\"", "\\", "\n");

  @ParameterizedTest
  @ValueSource(chars = {'"', '\\'})
  void randomCellsComeBackAsTheyWereWritten(char escape) {
    Random random = new Random(1);
    CsvCells splitter = new CsvCells('"', escape);
    for (int run = 0; run < 5_000; run++) {
      List<String> cells = Stream.generate(() -> cell(random)).limit(1 + run % 4).toList();
      String row =
          cells.stream().map(cell -> write(cell, escape, random)).collect(Collectors.joining(","));
      assertThat(split(splitter, row)).as(row).isNull();
      assertThat(IntStream.range(0, splitter.cells().size()).mapToObj(splitter.cells()::text))
          .as(row)
          .isEqualTo(cells);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1,"open      | never closed
          1,"          | never closed
          1,"a""       | never closed
          1,"a\\"      | never closed
          "a"b,2       | text follows
          "a" "b",2    | text follows
          1,a\\        | ends in an escape
          """)
  void aBrokenRowSaysWhy(String row, String cause) {
    assertThat(split(new CsvCells('"', '\\'), row)).contains(cause);
  }

  private static String split(CsvCells splitter, String row) {
    byte[] padded = ("\"" + row + "\"").getBytes(UTF_8);
    return splitter.split(padded, 1, padded.length - 1, ',');
  }

  private static String cell(Random random) {
    return random
        .ints(random.nextInt(6), 0, PARTS.size())
        .mapToObj(PARTS::get)
        .collect(Collectors.joining());
  }

  private static String write(String cell, char escape, Random random) {
    if (escape == '\\' && random.nextBoolean()) {
      return cell.replaceAll("[\\\\\",]", "\\\\$0");
    }
    String inner =
        escape == '"' ? cell.replace("\"", "\"\"") : cell.replaceAll("[\\\\\"]", "\\\\$0");
    return " ".repeat(random.nextInt(2)) + '"' + inner + '"' + " ".repeat(random.nextInt(2));
  }
}
