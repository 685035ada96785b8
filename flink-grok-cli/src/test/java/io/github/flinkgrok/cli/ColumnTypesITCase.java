package io.github.flinkgrok.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.testing.EveryType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every type of column on the runner's Flink, whose planner compares types strictly. */
class ColumnTypesITCase {
  private static final String FROM_A_FUNCTION =
      "{s:Zoë-in-a-long-word,vc:abc,c:ab,b:aGVsbG8=,vb:YWJj,bin:YWI=,ok:true,"
          + "i8:-8,i16:1600,i32:320000,i64:6400000000,f:1.5,d:2.25,"
          + "narrow:12.50,wide:12345678901234567890.25,dt:2026-03-02,t0:10:20:30,t3:10:20:30.125,"
          + "ts0:2026-03-02T10:20:30,ts9:2026-03-02T10:20:30.123456789,"
          + "ltz3:2026-03-02T09:20:30.125Z,ltz6:2026-03-02T10:20:30.123456Z,"
          + "ints:[7],times:[10:20:30],"
          + "r:{t:10:20:30,n:9},_fields:{rest:more}}";

  /** The planner makes a table's TIME(3) a TIME(0). */
  static final String IN_A_TABLE = FROM_A_FUNCTION.replace("t3:10:20:30.125", "t3:10:20:30");

  @Test
  void aFunctionGivesDeclaredTypes() {
    assertThat(
            rows(
                """
                CREATE VIEW lines (line) AS VALUES ('%s');
                SELECT g.* FROM lines, LATERAL TABLE(GROK(line, '%s', '%s')) AS g;
                SET 'execution.runtime-mode' = 'streaming';
                SELECT g.* FROM lines LEFT JOIN LATERAL TABLE(GROK_EVENTS(line, 'grok.pattern:"%2$s"', '%3$s')) AS g ON TRUE;
                """
                    .formatted(EveryType.LINE, EveryType.PATTERN, EveryType.COLUMNS)))
        .containsExactly(FROM_A_FUNCTION, FROM_A_FUNCTION);
  }

  @Test
  void aFunctionGivesItsTokensTypes() {
    assertThat(
            rows(
                "SELECT g.* FROM (VALUES ('%s')) AS v (line), LATERAL TABLE(GROK(line, '%s')) AS g"
                    .formatted(EveryType.TOKEN_LINE, EveryType.TOKENS)))
        .containsExactly(
            "{i:1,l:2,f:1.5,d:2.5,b:true,s:x,dt:2026-03-02,t:10:20:30.125,"
                + "ts:2026-03-02T10:20:30.125Z}");
  }

  /** Flink's CREATE TABLE has no syntax for them. */
  @Test
  void aFunctionGivesIntervals() {
    assertThat(
            rows(
                """
                SELECT * FROM LATERAL TABLE(GROK_EVENTS('1h30m,2,1-2', '"grok.regex:''(?:(.*),)(.*),(.*)''"',
                  'span INTERVAL DAY TO SECOND, secs INTERVAL SECOND, age INTERVAL YEAR TO MONTH'))
                """))
        .containsExactly("{span:PT1H30M,secs:PT2S,age:P1Y2M}");
  }

  @Test
  void aFileGivesDeclaredTypes(@TempDir Path folder) throws IOException {
    Path log = Files.writeString(folder.resolve("a.log"), EveryType.LINE);

    assertThat(
            rows(
                """
                CREATE TABLE t (%s) WITH (
                  'connector' = 'filesystem', 'path' = '%s', 'format' = 'grok', 'grok.pattern' = '%s');
                SELECT * FROM t;
                """
                    .formatted(EveryType.COLUMNS, log, EveryType.PATTERN)))
        .containsExactly(IN_A_TABLE);
  }

  private static List<String> rows(String script) {
    return Run.of(script, "sql", "--json", "-").unquotedLines();
  }
}
