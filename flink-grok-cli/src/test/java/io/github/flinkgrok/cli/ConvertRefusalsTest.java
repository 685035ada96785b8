package io.github.flinkgrok.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What cannot be translated is refused at the line that has {@code HERE} in a comment. */
class ConvertRefusalsTest {
  private static final String DRILL = "{\"type\": \"logRegex\",\n%s /* HERE */\n}";
  private static final String FIELD =
      DRILL.formatted("\"regex\": \"(a)\", \"schema\": [\n{\"fieldName\": %s}]");
  private static final String SCHEMA =
      "CREATE SCHEMA (\n%s -- HERE\n) FOR TABLE t PROPERTIES ('drill.logRegex.regex'='(a)')";
  private static final String FUNCTION =
      "functions:\n  - id: regex_extract\n    conf:\n      iterations: 5\n%s # HERE\n";
  private static final String REGEX = FUNCTION.formatted("      regex: '%s'");
  private static final String FILTER =
      FUNCTION.formatted("      regex: (?<a>.)\n    filter: \"%s\"");
  private static final String VALUE =
      FUNCTION.formatted(
          "      regex: (?<a>.)\n  - {id: eval, conf: {add: [{name: b, value: \"%s\"}]}}");
  private static final String MASK =
      FUNCTION.formatted("      regex: /(?<a>.)/g\n  - {id: mask, conf: {%s}}");
  private static final String LOGSTASH = "filter {\n  %s # HERE\n}\n";
  private static final String RULE =
      "set:\n  rules:\n    - name: a\n    - name: b\n      %s # HERE\n";
  private static final String FORMAT =
      "format \"regex\" \"f\" { layout = `(?P<at>\\S+) (?P<a>.*)` }\n";
  private static final String TABLE =
      FORMAT
          + "table \"t\" {\n  format = format.regex.f\n  column \"tp_timestamp\" { source = \"at\" }\n  %s # HERE\n}\n";
  private static final String TRANSFORM = TABLE.formatted("column \"c\" { transform = `%s` }");
  private static final String LAYOUT =
      "table \"t\" { format = format.regex.f }\nformat \"regex\" \"f\" {\n  layout = `%s` # HERE\n}";

  private static final String[][] CASES = {
    {DRILL, "\"regex\": \"abc\"", "no group"},
    {DRILL, "\"regex\": \"(a\"", "the regex"},
    {DRILL, "\"regex\": \"(\\d)\"", "not valid JSON"},
    {DRILL, "\"maxError\": 1", "'maxError' has no translation"},
    {DRILL, "\"regex\": \"(a)\", \"maxErrors\": \"many\"", "whole number"},
    {DRILL, "\"regex\": \"(a)\", \"regex\": \"(b)\"", "twice"},
    {DRILL, "\"schema\": " + "[".repeat(900), "nest more than"},
    {FIELD, "\"a\", \"fieldType\": \"MAP\"", "'MAP' has no translation"},
    {FIELD, "\"a\", \"fieldType\": \"DATE\", \"format\": \"YYYY-MM-dd\"", "column 'a'"},
    {FIELD, "\"a\", \"fieldType\": \"TIME\", \"format\": \"HH:mm:ss.SSS\"", "fraction"},
    {FIELD, "\"a\"}, {\"fieldName\": \"b\"", "no group for the field 'b'"},
    {FIELD, "\"_error\"", "reserved"},
    {FIELD, "\"a\\nb\"", "control character"},
    {SCHEMA, "a ARRAY<INT>", "'ARRAY' has no translation"},
    {SCHEMA, "a INT DEFAULT 'x'", "column 'a'"},
    {SCHEMA, "a INT, b INT DEFAULT 'x'", "column 'b'"},
    {SCHEMA, "a INT, b INT NOT NULL", "No group fills"},
    {SCHEMA, "a INT, A INT", "twice"},
    {SCHEMA, "a INT PROPERTIES {'drill.blank-as' = '0'}", "'drill.blank-as'"},
    {"%s -- HERE", "SELECT * FROM table(dfs.a(type => 'logRegex'))", "table function"},
    {"%s -- HERE", "USE dfs.tmp;", "'USE' is not supported"},
    {SCHEMA, "a INT " + "/* ".repeat(500_000), "comment here is never closed"},
    {LOGSTASH, "grok { match => }", "'}' stands in place of a value"},
    {LOGSTASH, "grok { match => { message => '%{NOPE:a}' } }", "NOPE"},
    {LOGSTASH, "grok { match => { message => '%{INT:_error}' } }", "_error"},
    {LOGSTASH, "grok { match => [message] }", "without a value"},
    {LOGSTASH, "geoip { source => ip }", "'geoip' has no translation"},
    {
      LOGSTASH,
      "kv { recursive => true transform_key => lowercase }",
      "'recursive', 'transform_key'"
    },
    {LOGSTASH, "kv { field_split => 'a-z' }", "range or class"},
    {LOGSTASH, "csv { separator => '::' }", "delimiter"},
    {LOGSTASH, "date { match => [message, TAI64N] }", "TAI64N"},
    {LOGSTASH, "date { match => [message, ISO8601] timezone => Mars }", "Mars"},
    {LOGSTASH, "mutate { gsub => [message, '(a)', '\\1'] }", "a group"},
    {LOGSTASH, "mutate { add_field => { '%{message}' => 1 } }", "depends on the event"},
    {LOGSTASH, "mutate { replace => { a => '${SECRET}' } }", "has no default"},
    {LOGSTASH, "mutate { lowercase => message } kv { }", "only the SELECT"},
    {LOGSTASH, "if [message] =~ /(/ { drop { } }", "the condition"},
    {LOGSTASH, "if [a] xor [b] { drop { } }", "'xor'"},
    {LOGSTASH, "if [a] { } else ".repeat(50_000) + "{ }", "500 branches"},
    {LOGSTASH, "if " + "(".repeat(5000), "nest more than"},
    {
      LOGSTASH,
      "mutate { replace => { message => '%{message}%{message}' } }".repeat(40),
      "too much SQL"
    },
    {"input {\n%s # HERE\n}", "stdin { codec => netflow }", "'netflow'"},
    {FUNCTION, "      regex: (?<a>.)\n      source: user['name']", "without quotes or brackets"},
    {FUNCTION, "      regex: (?<a>.)\n  - id: code", "'code' has no translation"},
    {MASK, "rules: [{matchRegex: /(a)/, replaceExpr: '`${g1 + 1}`'}]", "write a quoted string"},
    {MASK, "rules: [{matchRegex: /(a)/g, replaceExpr: g1}]", "with the flag g"},
    {MASK, "rules: [{matchRegex: /(a)/, replaceExpr: g2}]", "no group 2"},
    {MASK, "rules: [{matchRegex: '/(/', replaceExpr: '0'}]", "the mask"},
    {MASK, "fields: ['*']", "'_time', which is a time"},
    {MASK, "fields: [a]", "several values"},
    {MASK, "rules: [" + "{matchRegex: /a/, replaceExpr: '0'},".repeat(40) + "]", "too much SQL"},
    {FUNCTION, "      regex: (?<a>.)\n      source: other", "'other'"},
    {
      FUNCTION,
      "      regex: (?<_NAME_0>.)(?<_VALUE_0>.)\n      fieldNameExpression: name.toLowerCase()",
      "name.toLowerCase()"
    },
    {FUNCTION, "      regex: (?<a>.)\n  - {id: grok, conf: {pattern: '%{NOPE:a}'}}", "NOPE"},
    {REGEX, "/(a)/", "no named group"},
    {REGEX, "/(?<a>.)/y", "flags"},
    {REGEX, "/\\A(?<a>.)/", "\\A"},
    {REGEX, "/(?<q>\")?(?<a>.*)\\k<q>/", "back-reference"},
    {REGEX, "/(?:(?<a>x)|y)+/", "each round"},
    {REGEX, "/(?<$a>b)/", "(?<$a>b)"},
    {REGEX, "/(?<a.b>c)/", "(?<a.b>c)"},
    {REGEX, "/(?<a>b)\\k<a$>/", "No group named 'a$'"},
    {REGEX, "/(?<a>.*$/", "'/(?<a>.*$/', rewritten from JavaScript"},
    {REGEX, "/(?<_time>.)/", "reserved"},
    {REGEX, "/(?<_NAME_a>.)(?<_VALUE_a>.)/", "Number the pair"},
    {FILTER, "_raw.length > 5", "'length'"},
    {FILTER, "!_raw == 'x'", "Write a != b"},
    {VALUE, "a + 1", "expression a + 1 may add numbers"},
    {VALUE, "a + a + 'x'", "may add numbers"},
    {VALUE, "'x' + a.slice(1)", "expression a.slice(1) has no translation"},
    {VALUE, "'x' + 1e21", "expression 1e21 has"},
    {VALUE, "010", "expression 010 has"},
    {VALUE, "'x' + null", "expression null has"},
    {VALUE, "'x' - 'y'", "expression 'x' - 'y' has"},
    {VALUE, "`${_time}`", "a time as a number"},
    {VALUE, "a ? _time : 5", "between a time and"},
    {VALUE, "a.trim() || 'x'", "a field that is not set"},
    {VALUE, "a.replace(/x/, '$&')", "no translation"},
    {VALUE, "a.replace(a, 'x')", "no translation"},
    {VALUE, "a.replace(/(x)/g, '$1')", "with the flag g"},
    {VALUE, "a ?? 'x'", "no translation"},
    {VALUE, "a ? 'x'", "no translation"},
    {VALUE, "`${a`", "no translation"},
    {VALUE, "(".repeat(4000), "nest more than"},
    {VALUE, "a" + ".trim()".repeat(1000), "nested more than"},
    {VALUE, "(".repeat(40) + "a" + " || _raw)".repeat(40), "too much SQL"},
    {FUNCTION, "      regex: (?<a>.)\n  - {id: serde, conf: {mode: reserialize}}", "'extract'"},
    {
      FUNCTION, "      regex: (?<a>.)\n  - {id: serde, conf: {type: grok, dstField: b}}", "dstField"
    },
    {RULE, "condition: C.Net.isPrivate(host)", "'isPrivate'"},
    {RULE, "type: avro", "'avro'"},
    {RULE, "type: csv\n    - {eventBreakerRegex: /(a)b/}", "group"},
    {"# Logstash\n%s # HERE\n", "filter: none", "no configuration that convert knows"},
    {FORMAT + "%s # HERE", "table \"t\" { format = format.regex.f }", "no tp_timestamp"},
    {FORMAT + "%s # HERE", "table \"t\" { format = format.nginx_access_log.combined }", "preset"},
    {FORMAT + "%s # HERE", "table \"t\" { format = format.jsonl.default }", "no local file"},
    {FORMAT + "%s # HERE", "connection \"aws\" \"a\" {}", "'connection' has no translation"},
    {FORMAT + "%s # HERE", "partition \"aws_cloudtrail_log\" \"a\" {}", "plugin's table"},
    {FORMAT + "%s # HERE", "}", "not valid HCL"},
    {TABLE, "}\npartition \"t\" \"p\" {\n  source \"aws_s3_bucket\" {}", "'aws_s3_bucket'"},
    {TABLE, "null_if = env(\"X\")", "HCL expression"},
    {TABLE, "null_if = var.x", "HCL expression"},
    {TABLE, "null_if = \"${x}\"", "template"},
    {TABLE, "null_if = \"\\d\"", "backticks"},
    {TABLE, "null_if = \"open", "never closed"},
    {TABLE, "map_fields = " + "[".repeat(5000), "nest more than"},
    {TABLE, "map_fields = [\"[ab]\"]", "glob"},
    {TABLE, "column \"\" { source = \"a\" }", "is empty"},
    {TABLE, "column \"a\\nb\" { transform = \"a\" }", "control character"},
    {TABLE, "column \"c\" { kind = \"x\" }", "'kind'"},
    {TABLE, "column \"c\" { type = \"hugeint\" }", "'hugeint'"},
    {TABLE, "column \"c\" { source = \"b\" }", "no field 'b'"},
    {TABLE, "column \"tp_id\" { source = \"a\" }", "sets the column"},
    {TABLE, "column \"tp_ips\" { type = \"integer\" }", "is varchar[]"},
    {TABLE, "column \"c\" {\n source = \"a\"\n transform = \"a\" }", "a source and a transform"},
    {TRANSFORM, "levenshtein(a, 'x')", "'levenshtein' has no translation"},
    {TRANSFORM, "a; DROP TABLE t", "';'"},
    {TRANSFORM, "a ->> 'k'", "'->>'"},
    {TRANSFORM, "upper(b)", "no field 'b'"},
    {TRANSFORM, "upper(a, a)", "2 arguments"},
    {TRANSFORM, "a::double::varchar", "from double to varchar"},
    {TRANSFORM, "strptime(a, '%b %d')", "no year"},
    {TRANSFORM, "strptime(a, list_value())", "empty list"},
    {TRANSFORM, "strptime(a, '%Y %U')", "'%U'"},
    {TRANSFORM, "regexp_replace(a, '(.)', '\\1', 'g')", "names a group"},
    {TRANSFORM, "(".repeat(2000), "nests more than"},
    {TRANSFORM, "1" + "+1".repeat(4000), "too many parts"},
    {TRANSFORM, "lpad(".repeat(40) + "a" + ", 9, 'x')".repeat(40), "Simplify"},
    {LAYOUT, "(?U)(?P<a>.*)", "flags"},
    {LAYOUT, "(?P<a>\\C)", "\\C"},
    {LAYOUT, "(?P<a>.)(?P<a>.)", "twice"},
    {LAYOUT, "(.)", "names no field"},
  };

  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> namesTheFileTheLineAndTheConstruct() {
    Converting work = new Converting(folder);
    return Stream.of(CASES)
        .map(
            each ->
                dynamicTest(
                    each[2],
                    () -> {
                      String text = each[0].replace("%s", each[1]);
                      long line = text.substring(0, text.indexOf("HERE")).lines().count();
                      Path file = work.write("config", text);
                      Run run = work.convert(file, "--path", folder.resolve("logs"));

                      assertThat(run.err())
                          .as(text)
                          .startsWith(file + ", line " + line + ": ")
                          .contains(each[2]);
                      assertThat(run.status()).isEqualTo(2);
                      assertThat(run.out()).isEmpty();
                    }));
  }

  @Test
  void namesAllThatIsUnsupportedAndCanLeaveItOut() throws IOException {
    Converting work = new Converting(folder);
    String filters =
        """
        filter {
          grok { match => { "message" => "%{IP:client} %{GREEDYDATA:agent}" } }
          geoip { source => "client" }
          if [client] nand [agent] {
            useragent { source => "agent" target => "browser" }
          }
          ruby { code => "event.set('length', event.get('agent').size)" }
          READER
        }
        output { elasticsearch { password => "hunter2" } }
        """;
    Path file = work.write("a.conf", filters.replace("READER", "if [agent] == 'bot' { drop { } }"));

    Run refused = work.convert(file, "--path", "logs");
    Run skipped = work.convert(file, "--path", "logs", "--skip-unsupported");

    String[] named = {
      "line 3: The filter 'geoip'",
      "line 4: the condition",
      "line 5: The filter 'useragent'",
      "line 7: The filter 'ruby'"
    };
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).containsSubsequence(named).contains("--skip-unsupported");
    assertThat(skipped.status()).isZero();
    assertThat(skipped.err()).containsSubsequence(named);
    assertThat(skipped.out().substring(0, skipped.out().indexOf("\nSET ")))
        .containsSubsequence(named);
    assertThat(skipped.out() + skipped.err()).doesNotContain("hunter2");
    for (String field : List.of("[geoip][city_name]", "[browser][name]", "[length]")) {
      work.write("a.conf", filters.replace("READER", "if " + field + " { drop { } }"));
      Run run = work.convert(file, "--path", "logs", "--skip-unsupported");

      assertThat(run.status()).isEqualTo(2);
      assertThat(run.err().lines().filter(line -> !line.startsWith("Can be left out: ")))
          .singleElement()
          .asString()
          .contains("line 8: This reads");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
"""
{"type": "logRegex", "regex": "(a)(b)(c)(d)(e)(f)(g)",
 "colour": "red", /* HERE */
 "maxErrors": "many", /* HERE */
 "schema": [
  {"fieldName": "a", "fieldType": "MAP"}, /* HERE */
  {"fieldName": "b", "fieldType": "DATE", "format": "YYYY-MM-dd"}, /* HERE */
  {"fieldName": "_error"}, /* HERE */
  {"fieldName": "d", "fieldType": "INT"},
  {"fieldName": "e", "fieldType": "TIME", "format": "HH:mm:ss.SSS"}, /* HERE */
  {"fieldName": "f", "fieldType": "DATE", "format": "YYYY/MM/dd"}, /* HERE */
  {"fieldType": "INT"}, /* HERE */
  {"fieldName": "h"}, /* HERE */
  {"fieldName": "i"}]} /* HERE */
""",
"""
USE dfs.tmp; -- HERE
CREATE SCHEMA (
  a MAP<VARCHAR, ARRAY<INT>> NOT NULL, -- HERE
  b INT DEFAULT 'x', -- HERE
  c INT PROPERTIES {'drill.blank-as' = '0'}, -- HERE
  d INT,
  D INT, -- HERE
  e INTERVAL YEAR, -- HERE
  f INT NOT NULL -- HERE
) FOR TABLE t PROPERTIES ('drill.logRegex.regex'='(a)(b)(c)(d)');
SELECT 1; -- HERE
""",
"""
connection "aws" "a" {} # HERE
format "regex" "f" {
  layout = `(?P<at>\\S+) (?P<a>.*)`
  colour = "red" # HERE
}
table "t" {
  format = format.regex.f
  column "tp_timestamp" { transform = "strptime(at, '%Y %U')" } # HERE
  column "b" { type = "hugeint" } # HERE
  column "c" { transform = "levenshtein(a, 'x')" } # HERE
  column "d" { transform = "upper(a)" }
  index "i" {} # HERE
}
partition "t" "p" {
  filter = "C > 1"
  tp_index = "soundex(d)" # HERE
  source "aws_s3_bucket" { bucket = "b" } # HERE
}
partition "aws_cloudtrail_log" "a" {} # HERE
"""
      })
  void namesEachProblemOfDrillsAndTailpipesFilesOnce(String text) throws IOException {
    Converting work = new Converting(folder);
    Path file = work.write("config", text);
    List<String> lines = text.lines().toList();
    Run run = work.convert(file, "--path", folder.resolve("logs"), "--skip-unsupported");
    assertThat(
            run.err()
                .lines()
                .filter(message -> !message.startsWith(" "))
                .map(message -> message.split(": ", 2)[0]))
        .as(run.err())
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).contains("HERE"))
                .mapToObj(i -> file + ", line " + (i + 1))
                .toList());
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
  }

  @Test
  void passesOverWhatLogstashDoesAtTheEndOfAToken() throws IOException {
    Converting work = new Converting(folder);
    String pattern = "%{INT }-%{INT:a:integer}-%{INT:b:int }";
    Path file =
        work.write("a.conf", LOGSTASH.formatted("grok { match => [message, '" + pattern + "'] }"));

    assertThat(work.script(file, "--path", "logs")).contains("'%{INT}-%{INT:a}-%{INT:b:int}'");
  }

  @Test
  void saysWhatAPipelineExpectsOfItsInput() throws IOException {
    Converting work = new Converting(folder);
    Path logstash =
        work.write("a.conf", "input { stdin { } }\nfilter { if [type] == 'web' { kv { } } }");
    Path cribl = work.write("p.yml", FILTER.formatted("sourcetype == 'web'"));

    assertThat(work.convert(logstash).err()).contains("line 1", "'stdin'", "Add --path");
    assertThat(work.convert(logstash, "--path", "logs").err()).contains("line 2", "--field type=");
    assertThat(work.script(logstash, "--path", "logs", "--field", "type=web")).contains("'kv'");
    assertThat(work.convert(cribl, "--path", "logs").err()).contains("--field sourcetype=");
    assertThat(work.script(cribl, "--path", "logs", "--field", "sourcetype=web")).contains("(?<a>");
  }

  @Test
  void refusesAnOutputThatTheNextRunWouldMisread() throws IOException {
    Converting work = new Converting(folder);
    Path table = work.write("t.tpc", TABLE.formatted(""));
    Path chosen =
        work.write(
            "p.tpc", "partition \"t\" \"p\" {\n source \"file\" { file_layout = `\\.log$` }\n}");
    Path inside = folder.resolve("out");

    assertThat(work.convert(table, "--path", folder, "--output", inside).err())
        .contains("among the logs");
    assertThat(work.convert(table, chosen, "--path", folder, "--output", inside).status()).isZero();
    assertThat(work.convert(table, "--path", "logs", "--output", "env=prod/out").err())
        .contains("= in its name");
  }

  @ParameterizedTest
  @CsvSource({
    "logs/*, logs/out, true",
    "l*s, logs/out, true",
    "logs/**/part-*, logs/out, true",
    "out/rejects, out, true",
    "logs/*.log, logs/out, false",
    "logs/*, logs/.out, false",
    "logs, logs/_out, false",
    "logs, logs-out, false"
  })
  void refusesAnOutputJustWhereThePathWouldFindIt(String path, String output, boolean refused)
      throws IOException {
    Converting work = new Converting(folder);
    Path table = work.write("t.tpc", TABLE.formatted(""));

    Run run =
        work.convert(table, "--path", folder + "/" + path, "--output", folder.resolve(output));

    assertThat(run.status()).as(run.err()).isEqualTo(refused ? 2 : 0);
    assertThat(run.err().contains("among the logs")).isEqualTo(refused);
  }

  @Test
  void saysWhyADelimitedFileGivesNoColumns() throws IOException {
    Converting work = new Converting(folder);
    Path table = work.write("t.tpc", "table \"t\" { format = format.delimited.default }");

    assertThat(work.convert(table, "--path", work.write("a.csv", "at,n,n\n1,2,3\n")).err())
        .contains("header has 'n' twice");
    assertThat(work.convert(table, "--path", work.write("b.csv", "at,n\n1,2,3\n")).err())
        .contains("every line is a reject, first '1,2,3' (malformed");
  }

  @Test
  void samplesOnlyWhatAGlobNames() throws IOException {
    Converting work = new Converting(folder);
    Path table = work.write("t.tpc", "table \"t\" { format = format.jsonl.default }");
    work.write("logs/a/x.jsonl", "{\"tp_timestamp\":\"2026-03-02T10:00:00Z\",\"first\":1}\n");
    work.write("logs/b/10:00.jsonl", "{\"tp_timestamp\":\"2026-03-02T10:00:00Z\",\"second\":1}\n");
    work.write("logs/b/y.txt", "{\"stray\":1}\n");
    work.write("logs/b/_hidden.jsonl", "{\"stray\":1}\n");

    assertThat(work.script(table, "--path", folder + "/logs/*/*.jsonl"))
        .contains("sample of 2 records in 2 files", "`first`", "`second`")
        .doesNotContain("stray");
    assertThat(work.convert(table, "--path", folder + "/logs/*.csv").err())
        .contains("no local file");
    assertThat(work.convert(table, "--path", folder + "/logs/{a").err())
        .contains("'{a' is no glob");
  }

  @Test
  void asksForWhatIsMissingOrOutOfPlace() throws IOException {
    Converting work = new Converting(folder);
    Path drill = work.write("a.json", DRILL.formatted("\"regex\": \"(a)\""));
    Path utf16 =
        Files.writeString(folder.resolve("b.json"), "{}", java.nio.charset.StandardCharsets.UTF_16);

    assertThat(work.convert(drill).err()).contains("line 1", "Add --path");
    assertThat(work.convert(drill, "--output", "x").err()).contains("only for Tailpipe");
    assertThat(work.convert(drill, work.write("c.tpc", FORMAT)).err()).contains("another system");
    assertThat(work.convert(utf16).err()).contains("not UTF-8");
    assertThat(work.convert(work.write("empty", "")).err()).contains("empty");
    assertThat(work.convert(folder.resolve("absent")).err()).contains("Cannot read");
  }
}
