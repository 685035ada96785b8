package io.github.flinkgrok.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Compares the rows of seeded filters with and without push-down. The property {@code
 * filters.rounds} makes it run longer.
 */
class RandomFiltersITCase extends SqlTestBase {
  private static final int FILTERS_PER_JOB = 12;
  private static final String COLUMNS =
      "n INT, host STRING, m INT, dt DATE, tag STRING, name STRING METADATA FROM 'file.name',"
          + " folder STRING METADATA FROM 'file.folder', size INT METADATA FROM 'file.size',"
          + " modified TIMESTAMP_LTZ(3) METADATA FROM 'file.modification-time'";
  private static final String OPTIONS =
      "'connector' = 'grok-files', 'grok.pattern' = '^%{INT:n}(?: %{WORD:tag} %{WORD:host})?$',"
          + " 'grok.max-errors' = '100', 'file-layout' ="
          + " '^(?<host>[^/]+)/(?<m>[^/]+)/(?<dt>[^/]+)/(?:%{WORD:tag}-)?'";

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Operand(String text, String... literals) {}

  private static final List<Operand> OPERANDS =
      List.of(
          new Operand("host", "'a'", "'web'", "'web '", "'-'", "'é'", "'none'", "''"),
          new Operand("UPPER(host)", "'A'", "'WEB'"),
          new Operand("CAST(host AS VARCHAR(1))", "'a'", "'w'"),
          new Operand("m", "0", "3", "7", "11", "3.0", "2.5", "3e0", "3000000000"),
          new Operand("CAST(m AS BIGINT)", "3", "11"),
          new Operand("CAST(m AS STRING)", "'3'", "'03'", "'11'"),
          new Operand("dt", "DATE '2025-03-05'", "DATE '2025-03-06'", "DATE '2024-12-31'"),
          new Operand("dt", "'2025-03-05'", "'2025-03-06'", "'2025-3-5'"),
          new Operand("tag", "'old'", "'text'"),
          new Operand("n", "1", "20", "40"),
          new Operand("name", "'a_1.log'", "'old-a.log'", "'b'"),
          new Operand("folder", "'LOGS/a/03/2025-03-05'", "'LOGS/a/11'", "'LOGS/web'"),
          new Operand("size", "16", "17", "18"),
          new Operand(
              "modified", "TIMESTAMP '2025-03-05 09:00:00'", "TIMESTAMP '2025-03-05 20:00:00'"),
          new Operand(
              "modified",
              "TO_TIMESTAMP_LTZ(1741150800000, 3)",
              "TO_TIMESTAMP_LTZ(1741190400000, 3)"));
  private static final List<String> LIKES =
      List.of(
          "name LIKE 'a_1.log'",
          "name LIKE '%.log'",
          "name LIKE 'a%1%g'",
          "name LIKE 'a%a'",
          "host LIKE '_'",
          "host LIKE 'w%'",
          "host LIKE 'a'",
          "tag LIKE '%t%'",
          "folder LIKE 'LOGS/a/%'",
          "folder LIKE 'LOGS/_/1%'",
          "name LIKE 'a#_1%' ESCAPE '#'");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          1 | ""              | 'grok.null-if' = '-'
          2 | , _error STRING | 'grok.null-if' = '-', 'grok.fields.host.default' = 'none', 'grok.fields.m.keep-on-reject' = 'true'
          3 | , _error STRING | 'grok.fields.m.on-error' = 'null', 'grok.fields.m.default' = '7', 'grok.fields.dt.on-error' = 'null'
          """)
  void pushDownChangesNoResult(int seed, String moreColumns, String moreOptions)
      throws IOException {
    Random random = new Random(seed);
    writeFiles(random);
    tables.getConfig().set("table.local-time-zone", "Asia/Tokyo");
    for (boolean pushed : List.of(true, false)) {
      tables.executeSql(
          "CREATE TABLE pushed_%s (%s) WITH ('path' = '%s', 'source.push-down' = '%s', %s, %s)"
              .formatted(pushed, COLUMNS + moreColumns, logs, pushed, OPTIONS, moreOptions));
    }
    int rows = 0;
    for (int round = 0; round < Integer.getInteger("filters.rounds", 1); round++) {
      List<String> filters =
          Stream.generate(() -> filter(random, 2)).limit(FILTERS_PER_JOB).toList();
      List<String> expected = matches("pushed_false", filters);
      assertThat(matches("pushed_true", filters)).containsExactlyInAnyOrderElementsOf(expected);
      rows += expected.size();
    }
    assertThat(rows).isGreaterThan(50);
  }

  /** Each file has a row, a row that sets fields of the path again, and a reject. */
  private void writeFiles(Random random) throws IOException {
    for (int i = 0; i < 30; i++) {
      String name =
          String.join(
              "/",
              pick(random, "a", "web", "-", "zone"),
              pick(random, "03", "3", "11", "11", "-", "x"),
              pick(random, "2025-03-05", "2025-03-05", "2025-03-06", "2024-12-31", "soon"),
              pick(random, "a_1.log", "ab1xlog", "old-a.log", "a", "more/b"));
      Files.setLastModifiedTime(
          write(name, "%d\n%d text a\n?\n".formatted(i, 10 * i)),
          FileTime.from(Instant.parse("2025-03-05T00:00:00Z").plusSeconds(3600L * i)));
    }
  }

  private List<String> matches(String table, List<String> filters) {
    String sql =
        filters.stream()
            .map(
                each ->
                    "SELECT '%s', folder, name, n FROM %s WHERE %s"
                        .formatted(each.replace("'", "''"), table, each))
            .collect(Collectors.joining(" UNION ALL "));
    return query(sql.replace("LOGS", logs.toString())).stream().map(Object::toString).toList();
  }

  private static String filter(Random random, int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(6)) {
      case 1, 2 -> "(%s AND %s)".formatted(filter(random, depth - 1), filter(random, depth - 1));
      case 3 -> "(%s OR %s)".formatted(filter(random, depth - 1), filter(random, depth - 1));
      case 4 ->
          pick(random, "NOT (%s)", "NOT (%s)", "((%s) IS NOT TRUE)")
              .formatted(filter(random, depth - 1));
      default -> comparison(random);
    };
  }

  private static String comparison(Random random) {
    Operand operand = OPERANDS.get(random.nextInt(OPERANDS.size()));
    String one = pick(random, operand.literals());
    String other = pick(random, operand.literals());
    String operator = pick(random, " = ", " <> ", " < ", " <= ", " > ", " >= ");
    String not = pick(random, "", "NOT ");
    return switch (random.nextInt(7)) {
      case 0 -> one + operator + operand.text();
      case 1 -> "%s %sIN (%s, %s)".formatted(operand.text(), not, one, other);
      case 2 -> "%s %sBETWEEN %s AND %s".formatted(operand.text(), not, one, other);
      case 3 -> "%s IS %sNULL".formatted(operand.text(), not);
      case 4 -> not + LIKES.get(random.nextInt(LIKES.size()));
      default -> operand.text() + operator + one;
    };
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
