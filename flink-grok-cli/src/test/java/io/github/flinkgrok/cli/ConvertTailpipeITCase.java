package io.github.flinkgrok.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.testing.SharedData;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConvertTailpipeITCase {
  private Converting work;
  private Path logs;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    work = new Converting(folder);
    logs = Files.createDirectory(folder.resolve("logs"));
  }

  private String partition(String table) {
    return "\npartition \"%s\" \"p\" {\n  source \"file\" { paths = [\"%s\"] }\n}\n"
        .formatted(table, logs);
  }

  @Test
  void aLineWithAFieldThatTheSampleLackedWaitsAsAReject() throws Exception {
    String time = "{\"tp_timestamp\":\"2026-03-02T10:00:00Z\",";
    Path logs = work.write("logs/a.jsonl", time + "\"user\":{\"id\":1}}\n").getParent();
    String hcl =
        """
        table "t" { format = format.jsonl.default }
        partition "t" "p" {
          source "file" { paths = ["%s"] }
        }
        """
            .formatted(logs);
    String script = work.collecting(hcl);
    work.write("logs/b.jsonl", time + "\"user\":{\"name\":\"jo\"}}\n" + time + "\"late\":7}\n");

    assertThat(Converting.run(script)).containsExactly("{\"rows\":2,\"rejects\":1}");
    assertThat(work.duckDb("SELECT r::varchar FROM REJECTS r"))
        .singleElement()
        .asString()
        .contains("the field late was not in the sample");
  }

  @Test
  void thePagesExampleCollectsOpenStackOnce() throws Exception {
    Path log =
        Files.copy(
            SharedData.path("data/loghub/OpenStack_2k.log"), logs.resolve("OpenStack_2k.log"));
    String script =
        work.collecting(
            Converting.fromPage("tailpipe-table.txt", "(?s)## Examples.*?```hcl(.*?)```")
                .replace("/Downloads/OpenStack", logs.toString()));

    assertThat(Converting.run(script)).containsExactly("{\"rows\":2000,\"rejects\":0}");
    assertThat(
            work.duckDb(
                "SELECT count(*), count(DISTINCT tp_id), count(tenant_id), count(*) FILTER (tenant_id::UUID::VARCHAR = tenant_id) FROM ROWS"))
        .containsExactly("2000|2000|1191|1191");
    assertThat(
            work.duckDb(
                "SELECT DISTINCT typeof(tp_timestamp), typeof(tp_ingest_timestamp), typeof(tp_date), typeof(tp_ips), typeof(pid), tp_source_type, tp_source_location FROM ROWS"))
        .containsExactly("TIMESTAMP|TIMESTAMP|DATE|VARCHAR[]|VARCHAR|file|" + log);
    assertThat(work.duckDb("SELECT min(tp_timestamp)::VARCHAR FROM ROWS"))
        .containsExactly("2017-05-16 00:00:00.008");
    assertThat(
            work.duckDb(
                "SELECT count(*) FROM ROWS WHERE tp_index = coalesce(replace(tenant_id, '-', ''), 'default')"))
        .containsExactly("2000");
    assertThat(
            work.folder()
                .resolve(
                    "out/rows/tp_table=openstack_syslog/tp_partition=midterms/tp_index=default/tp_date=2017-05-16"))
        .isNotEmptyDirectory();

    assertThat(Converting.run(script)).containsExactly("{\"rows\":2000,\"rejects\":0}");
    String firstLine = Files.readAllLines(log).get(0);
    Files.delete(log);
    assertThat(Converting.run(script)).containsExactly("{\"rows\":2000,\"rejects\":0}");
    work.write("logs/later.log", firstLine);
    assertThat(Converting.run(script)).containsExactly("{\"rows\":2001,\"rejects\":0}");
  }

  @Test
  void aGrownFileAndANewOneOfTheSameNameAddOnlyTheirNewLinesAndRejects() throws Exception {
    String script =
        work.collecting(
            """
            table "t" {
              format = format.regex.f
              column "tp_timestamp" { source = "at" }
              column "n" { type = "utinyint" }
            }
            format "regex" "f" { layout = `^(?P<at>\\S*) (?P<n>\\d+)$` }
            """
                + partition("t"));

    work.write("logs/app.log", "2026-03-01 1\n2026-03-01 1\nnoise\n");
    assertThat(Converting.run(script)).containsExactly("{\"rows\":2,\"rejects\":1}");
    work.write("logs/app.log", "2026-03-01 1\n2026-03-01 1\nnoise\n2026-03-02 256\n 3\n");
    assertThat(Converting.run(script)).containsExactly("{\"rows\":2,\"rejects\":3}");
    work.write("logs/app.log", "2026-03-03 4\n2026-03-03 5\nnoisy\n");
    assertThat(Converting.run(script)).containsExactly("{\"rows\":4,\"rejects\":4}");

    assertThat(
            work.duckDb(
                "SELECT _unmatched_rows, split_part(_error, ':', 1), _offset FROM REJECTS ORDER BY ALL"))
        .containsExactly(
            " 3|missing-required|47",
            "2026-03-02 256|bad-value|32",
            "noise|no-match|26",
            "noisy|no-match|26");
  }

  @Test
  void collectsIntoAHiddenFolderAmongTheLogs() throws Exception {
    Path table =
        work.write(
            "t.tpc",
            """
            table "t" {
              format = format.regex.f
              column "tp_timestamp" { source = "at" }
            }
            format "regex" "f" { layout = `^(?P<at>\\S+) up$` }
            """);
    work.write("logs/app.log", "2026-03-01 up\nnoise\n");
    String script = work.script(table, "--path", logs + "/*", "--output", logs.resolve(".out"));

    assertThat(Converting.run(script)).containsExactly("{\"rows\":1,\"rejects\":1}");
    assertThat(Converting.run(script)).containsExactly("{\"rows\":1,\"rejects\":1}");
  }

  @Test
  void rotationAddsNothingAndTheSameLineOfAnotherLogIsKept() throws Exception {
    String script =
        work.collecting(
            """
            table "t" {
              format = format.regex.f
              column "tp_timestamp" { source = "at" }
            }
            format "regex" "f" { layout = `^(?P<at>\\S+) (?P<what>\\w+)$` }
            partition "t" "p" {
              source "file" {
                paths       = ["%s"]
                file_layout = `^%%{WORD:host}/`
              }
            }
            """
                .formatted(logs));
    String start = "2026-03-01 start\n";
    Path live = work.write("logs/eu/web.log", start + "noise\n");
    Path other = work.write("logs/us/web.log", start + "noise\n");
    assertThat(Converting.run(script)).containsExactly("{\"rows\":2,\"rejects\":2}");

    Files.delete(other);
    work.write("logs/asia/web.log", start + "noise\n");
    work.write("logs/eu/api.log", start);
    work.write("logs/eu/web.log", start + "noise\n2026-03-01 late\n");
    Path rotated = Files.move(live, live.resolveSibling("web.log.1"));
    work.write("logs/eu/web.log", "2026-03-02 fresh\n");
    assertThat(Converting.run(script)).containsExactly("{\"rows\":6,\"rejects\":3}");

    Path archive = Files.createDirectory(logs.resolve("eu/old")).resolve("web.log.2.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(archive))) {
      Files.copy(rotated, out);
    }
    Files.delete(rotated);
    work.write("logs/eu/api.log", start + "2026-03-02 fresh\n");
    // A reject is known by its folder.
    assertThat(Converting.run(script)).containsExactly("{\"rows\":7,\"rejects\":4}");

    assertThat(work.duckDb("SELECT what, host, tp_source_name FROM ROWS ORDER BY ALL"))
        .containsExactly(
            "fresh|eu|api.log",
            "fresh|eu|web.log",
            "late|eu|web.log.1",
            "start|asia|web.log",
            "start|eu|api.log",
            "start|eu|web.log",
            "start|us|web.log");
  }

  @Test
  void theUsualRotatedNamesAddNothing() throws Exception {
    String script =
        work.collecting(
            """
            table "t" {
              format = format.regex.f
              column "tp_timestamp" { source = "at" }
            }
            format "regex" "f" { layout = `^(?P<at>\\S+)$` }
            """
                + partition("t"));
    List<String> rotated =
        List.of(
            "a.log-2026030112",
            "b.log-20260301-1772323200",
            "c.1.log",
            "d-2026-03-01T10-20-30.000.log",
            "e-2026-03-01.1.log",
            "f.log.2026-03-01");
    for (String name : rotated) {
      work.write("logs/" + name.charAt(0) + ".log", "2026-03-01\n");
    }
    assertThat(Converting.run(script)).containsExactly("{\"rows\":6,\"rejects\":0}");

    for (String name : rotated) {
      Files.move(logs.resolve(name.charAt(0) + ".log"), logs.resolve(name));
    }
    assertThat(Converting.run(script)).containsExactly("{\"rows\":6,\"rejects\":0}");
  }

  @Test
  void everyTypeReachesDuckDb() throws Exception {
    Map<String, String> values = new LinkedHashMap<>();
    Stream.of(
            "boolean=true",
            "tinyint=-128",
            "smallint=-32768",
            "integer=2147483647",
            "bigint=-9223372036854775808",
            "utinyint=255",
            "usmallint=65535",
            "uinteger=4294967295",
            "ubigint=18446744073709551615",
            "float=0.1",
            "double=0.1",
            "varchar=Zoë",
            "blob=abc",
            "date=1500-03-02",
            "timestamp=1969-03-02 10:20:30.123456+02:00",
            "time=10:20:30.25",
            "interval=2 days",
            "decimal=12.125",
            "uuid=54FADB412C4E40CDBAED9335E4C35A9E",
            "json={\"a\": [1]}")
        .forEach(pair -> values.put(pair.split("=", 2)[0], pair.split("=", 2)[1]));
    work.write(
        "logs/a.csv",
        "c_"
            + String.join("\tc_", values.keySet())
            + "\n"
            + String.join("\t", values.values())
            + "\n");
    String columns =
        values.keySet().stream()
            .map(type -> "column \"c_%s\" { type = \"%1$s\" }\n".formatted(type))
            .collect(joining());
    Converting.run(
        work.collecting(
            "format \"delimited\" \"f\" { delimiter = \"\\t\" }\ntable \"t\" {\nformat = format.delimited.f\ncolumn \"tp_timestamp\" { source = \"c_timestamp\" }\n"
                + columns
                + "}"
                + partition("t")));

    for (Map.Entry<String, String> each : values.entrySet()) {
      String type = each.getKey();
      String expected =
          "'%s'::%s"
              .formatted(
                  each.getValue(), type.equals("timestamp") ? "timestamptz::timestamp" : type);
      String stored = type.equals("interval") ? "to_milliseconds(c_interval)" : "c_" + type;
      assertThat(
              work.duckDb(
                  "SELECT %s = %s, typeof(c_%s) FROM ROWS".formatted(stored, expected, type)))
          .as(type)
          .containsExactly(
              "true|"
                  + Map.of(
                          "utinyint",
                          "SMALLINT",
                          "usmallint",
                          "INTEGER",
                          "uinteger",
                          "BIGINT",
                          "ubigint",
                          "DECIMAL(20,0)",
                          "interval",
                          "BIGINT",
                          "decimal",
                          "DECIMAL(18,3)",
                          "time",
                          "TIME WITH TIME ZONE",
                          "uuid",
                          "VARCHAR",
                          "json",
                          "VARCHAR")
                      .getOrDefault(type, type.toUpperCase(Locale.ROOT)));
    }
  }

  @Test
  void sampledFormatsGetTheTypesOfTheirValuesAndPartitionsShareATable() throws Exception {
    work.write(
        "logs/a/x.jsonl",
        """
        {"_time":"2026-03-02T10:00:00Z","n":1,"code":"200","ips":["192.0.2.1"],"user":{"name":"jo"},"skip":true}
        {"_time":"2026-03-02T11:00:00Z","n":2.5,"code":"-","ips":[],"user":null,"skip":false}
        """);
    work.write(
        "logs/b/y.jsonl",
        "{\"_time\":\"2026-03-02T12:00:00Z\",\"n\":3,\"code\":\"a/b\",\"ips\":[\"192.0.2.2\",\"::1\"],\"user\":{\"name\":\"al\"},\"skip\":false}\n");
    work.write("logs/b/y.txt", "not chosen\n");
    work.write("logs/c/z.csv", "2026-03-04;007;; 5\n");
    Run converted =
        work.convert(
            work.write(
                "t.tpc",
                """
                table "t" {
                  format  = format.jsonl.default
                  null_if = "-"
                  column "tp_timestamp" { source = "_time" }
                  column "tp_ips" { source = "ips" }
                  column "who" { transform = "upper(user.name)" }
                }
                partition "t" "p" {
                  filter   = "not skip"
                  tp_index = "code"
                  source "file" {
                    paths       = ["%1$s/a", "%1$s/b"]
                    file_layout = `%%{STEM:stem}\\.jsonl$`
                    patterns    = { "STEM" : `[[:alpha:]]+` }
                  }
                }
                format "delimited" "bare" {
                  delimiter = ";"
                  header    = false
                }
                table "u" {
                  column "tp_timestamp" { source = "column0" }
                  column "column0" { type = "date" }
                }
                partition "u" "one" {
                  source "file" {
                    paths  = ["%1$s/c"]
                    format = format.delimited.bare
                  }
                }
                format "grok" "other" { layout = `^%%{DATA:column0};%%{INT:extra:int}` }
                partition "u" "two" {
                  source "file" {
                    paths  = ["%1$s/c"]
                    format = format.grok.other
                  }
                }
                """
                    .formatted(logs)),
            "--output",
            work.folder().resolve("out"));

    assertThat(converted.err())
        .contains("sample of 3 records in 2 files", "sample of 1 record in 1 file.");
    assertThat(Converting.run(converted.out()))
        .containsExactly("{\"rows\":2,\"rejects\":0}", "{\"rows\":2,\"rejects\":0}");
    assertThat(
            work.duckDb(
                "SELECT typeof(_time), n, code, tp_ips, \"user\", who, stem, tp_index FROM read_parquet('%s/out/rows/tp_table=t/**') ORDER BY n"
                    .formatted(work.folder())))
        .containsExactly(
            "TIMESTAMP|2.5|null|[]|null|null|x|default",
            "TIMESTAMP|3.0|a/b|[192.0.2.2, '::1']|{\"name\":\"al\"}|AL|y|a/b");
    assertThat(
            work.duckDb(
                "SELECT typeof(column0), column1, column2, column3 + 1, extra FROM read_parquet('%s/out/rows/tp_table=u/**') ORDER BY tp_partition"
                    .formatted(work.folder())))
        .containsExactly("DATE|007|null|6|null", "DATE|null|null|null|7");
  }

  @Test
  void usersTextStaysText() throws Exception {
    String odd = "it's `a` \\ \"; DROP TABLE é; --";
    String inHcl = odd.replace("\\", "\\\\").replace("\"", "\\\"");
    work.write("logs/a.log", "2026-03-02 x" + odd + "\n2026-03-02 -\n");
    String script =
        work.collecting(
            """
            table "%1$s" {
              format      = format.grok.f
              description = "%1$s\\nSELECT 1/0;"
              map_fields  = ['a?']
              null_if     = "-"
              column "tp_timestamp" { source = "at" }
              column "tp_tags" { source = "rest" }
              column "kept" {
                source  = "rest"
                null_if = "x%1$s"
              }
              column "%1$s" {
                description = <<-END
                  %2$s
                  */ two
                END
                transform = "rest || '%3$s\\t$${'"
              }
            }
            format "grok" "f" { layout = "%%{NOTSPACE:at} %%{GREEDYDATA:rest}$" }
            """
                    .formatted(inHcl, odd, inHcl.replace("'", "''"))
                + partition(inHcl));

    assertThat(Converting.run(script)).containsExactly("{\"rows\":2,\"rejects\":0}");
    assertThat(
            work.duckDb(
                "SELECT tp_table, \"%s\", kept, tp_tags[1], tp_tags IS NULL FROM ROWS ORDER BY 2"
                    .formatted(odd.replace("\"", "\"\""))))
        .containsExactly(
            odd + "|x" + odd + odd + "\t${|null|x" + odd + "|false", odd + "|null|-|null|true");
  }
}
