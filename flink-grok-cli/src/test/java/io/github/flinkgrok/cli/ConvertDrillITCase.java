package io.github.flinkgrok.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.testing.SharedData;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConvertDrillITCase {
  private static final String PAGE = "drill-logregex.txt";

  private Converting work;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    work = new Converting(folder);
  }

  @Test
  void thePagesMysqlConfigGivesTypedRows() throws IOException {
    Path config = work.write("log.json", Converting.fromPage(PAGE, "(?s)(\"log\" : \\{.*?\n   })"));

    assertThat(
            Converting.run(
                work.script(config, "--path", SharedData.path("data/drill/mysql.sqllog"))))
        .hasSize(5)
        .startsWith(
            "{\"eventDate\":\"2007-08-23\",\"eventTime\":\"21:00:32\",\"PID\":1,\"action\":\"Connect\",\"query\":\"root@localhost on test1\"}")
        .endsWith(
            "{\"eventDate\":\"2007-09-17\",\"eventTime\":\"16:29:12\",\"PID\":21,\"action\":\"Query\",\"query\":\"select * from location where id = 1 LIMIT 1\"}");
  }

  @Test
  void thePagesSchemaGivesTypedRowsAloneAndWithAConfigThatChoosesTheFiles() throws IOException {
    Path schema =
        work.write("schema.sql", Converting.fromPage(PAGE, "(?s)(CREATE SCHEMA \\(.*?'10'\\))"));
    Path config = work.write("blank.json", "{\"type\": \"logRegex\", \"extension\": \"log1\"}");
    List<String> rows =
        IntStream.of(17, 18, 19)
            .mapToObj(day -> "{\"year\":2017,\"month\":12,\"day\":" + day + "}")
            .toList();

    assertThat(
            Converting.run(
                work.script(schema, "--path", SharedData.path("data/drill/simple.log1"))))
        .isEqualTo(rows);
    assertThat(Converting.run(work.script(config, schema, "--path", SharedData.path("data/drill"))))
        .isEqualTo(rows);
  }

  @Test
  void aStoragePluginGivesATableForEachFormatWithAPartialSchemaOrNone() throws IOException {
    work.write("logs/a.one", "x 1 y\nx 2 y and more\n");
    work.write("logs/deep/b.two", "k=\n");
    Path plugin =
        work.write(
            "dfs.json",
            """
            \uFEFF{"name": "dfs", "config": {"type": "file", "connection": "file:///", // exported
              "workspaces": {"root": {"location": "/"}, "logs": {"location": "%s/logs", "defaultInputFormat": null}},
              "formats": {
                "csv": {"type": "text", "extensions": ["csv"]},
                "one": {"type": "logRegex", "extension": "one", "regex": "(?<n>\\\\w) (\\\\d) (\\\\w)",
                        "schema": [{"fieldName": "it's `a`; --"}, {"fieldName": "n", "fieldType": "smallint"}]},
                "two": {"type": "logRegex", "extension": "two", "regex": "(\\\\w)=(\\\\d)?", "schema": null}}}}
            """
                .formatted(work.folder())
                .replace("\n", "\r\n"));
    Run converted = work.convert(plugin);

    assertThat(converted.err()).contains("dfs.json, line 3", "not logRegex", "csv");
    assertThat(Converting.run(converted.out()))
        .containsExactly(
            "{\"it's `a`; --\":\"x\",\"n\":1,\"field_2\":\"y\"}", "{\"columns\":[\"k\",\"\"]}");
  }

  @Test
  void aTimeNeverLosesItsFractionUnnoticed() throws IOException {
    Path schema =
        work.write(
            "s.sql",
            "CREATE SCHEMA (t TIME) FOR TABLE t PROPERTIES ('drill.logRegex.regex' = '(.*)', 'drill.logRegex.maxErrors' = '0')");
    String script = work.script(schema, "--path", work.write("a.log", "10:20:30\n10:21\n"));

    assertThat(Converting.run(script))
        .containsExactly("{\"t\":\"10:20:30\"}", "{\"t\":\"10:21:00\"}");
    work.write("a.log", "10:20:30.500\n");
    assertThat(Run.of(script, "sql", "-").err()).contains("bad-value", "10:20:30.500");
  }

  @Test
  void aTableForAWholeWorkspaceGetsAName() throws IOException {
    Path schema =
        work.write(
            "s.sql",
            "CREATE SCHEMA (n INT) FOR TABLE dfs.logs.`/` PROPERTIES ('drill.logRegex.regex' = '(.*)')");

    assertThat(Converting.run(work.script(schema, "--path", work.write("a.log", "7\n"))))
        .containsExactly("{\"n\":7}");
  }

  @Test
  void aSchemaTypesAConfigsFieldsByNameAndItsMaxErrorsGoesFirst() throws IOException {
    Path config =
        work.write(
            "app.json",
            """
            {"type": "logRegex", "regex": "(\\\\S+) (\\\\d*) (\\\\w+)", "maxErrors": 9,
             "schema": [{"fieldName": "day", "format": "dd.MM.yy"}, {"fieldName": "n"}]}
            """);
    Path schema =
        work.write(
            "app.sql",
            """
            -- The types
            create or replace schema (N int not null default '7', `day` date,
              since timestamp format 'dd/MM/yyyy' default '02/03/2020', unset varchar(3))
            for table dfs.tmp.app properties ('drill.logRegex.maxErrors' = '1');
            """);
    Path log = work.write("app.log", "01.02.26  up\nbad\n");
    String script = work.script(config, schema, "--path", log);

    assertThat(Converting.run(script))
        .containsExactly(
            "{\"N\":7,\"day\":\"2026-02-01\",\"since\":\"2020-03-02T00:00:00\",\"unset\":null,\"field_2\":\"up\"}");
    work.write("app.log", "bad\nworse\n");
    assertThat(Run.of(script, "sql", "-").err()).contains("worse");
  }
}
