package io.github.flinkgrok.cli;

import static io.github.flinkgrok.cli.Converting.fields;
import static io.github.flinkgrok.cli.Converting.filled;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConvertCriblITCase {
  private static final String PAGE = "cribl-extraction.txt";

  private Converting work;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    work = new Converting(folder);
  }

  @Test
  void thePagesExamplesGiveItsFields() throws IOException {
    String multiLine = Converting.fromPage(PAGE, "(?s)non-standard format:\n\n(.*?)\n\n");
    work.write("logs/a.log", multiLine + "\n");
    work.write(
        "logs/b.log",
        Converting.fromPage(PAGE, "\\{\"_raw\": \"(2020-09.*?)\"}")
            + "\n"
            + Converting.fromPage(PAGE, "\"_raw\": \"(metric1.*?)\"")
            + "\n");
    Path rules =
        work.write(
            "breakers.yml",
            """
            page:
              rules:
                - name: multiline
                  condition: _raw.includes('ipsum')
                  eventBreakerRegex: '/%s/'
                  maxEventBytes: 51200
            """
                .formatted(Converting.fromPage(PAGE, "Event Breaker: (\\S+)\\. ")));
    Path pipeline =
        work.write(
            "main/conf.yml",
            """
            functions:
              - id: grok
                conf: {pattern: '%s', source: _raw}
              - id: regex_extract
                conf: {regex: '/%s/'}
              - id: regex_extract
                filter: metric1 == '23'
                conf: {regex: '/%s/', fieldNameExpression: '`${name}_XX`'}
            """
                .formatted(
                    Converting.fromPage(PAGE, "Pattern: (%.*)"),
                    Converting.fromPage(PAGE, "gives the regex (\\S+)\\. "),
                    Converting.fromPage(PAGE, "pairs the regex (\\S+) ")));

    List<JsonNode> rows = work.rows(rules, pipeline, "--path", work.folder().resolve("logs"));

    assertThat(rows)
        .extracting(
            row ->
                fields(
                    row,
                    "cribl_breaker",
                    "_time",
                    "event_time",
                    "log_level",
                    "log_message",
                    "metric1",
                    "_fields"))
        .containsExactlyInAnyOrder(
            "\"page:multiline\" \"2020-05-19T16:32:12Z\" null null null null {}",
            "\"page:multiline\" \"2020-05-19T16:32:12Z\" null null null null {}",
            "\"fallback\" \"2020-09-16T03:20:42.450Z\" \"2020-09-16T04:20:42.45+01:00\" \"DEBUG\" \"This is a sample debug log message\" null {}",
            "\"fallback\" null null null null \"23\" {\"metric1_XX\":[\"23,\"],\"metric2_XX\":[\"42,\"],\"dc_XX\":[\"23,\"],\"abc_XX\":[\"xyz\"]}");
    assertThat(rows)
        .extracting(row -> row.get("_raw").asText())
        .contains(multiLine.lines().limit(3).collect(joining("\n")));
  }

  @Test
  void functionsSeeWhatEarlierOnesSetAndAddOrOverwrite() throws IOException {
    Path log = work.write("a.log", "GET id=1 n=1 n=2 it's\nPUT id=2 n=3\nstop id=3 n=4\n");
    Path patterns = work.write("patterns/own", "VERB [A-Z]+\n");
    Path pipeline =
        work.write(
            "export.json",
            """
            {"id": "p`1", "conf": {"groups": {"off": {"disabled": true}}, "functions": [
              {"id": "comment", "conf": {"comment": "it's; a\\nDROP TABLE events;"}},
              {"id": "eval", "disabled": true}, {"id": "drop", "groupId": "off"},
              {"id": "grok", "conf": {"pattern": "^%{VERB:verb} %{GREEDYDATA:rest}",
                                      "patternList": [{"pattern": "id=%{INT:id:int}"}]}},
              {"id": "regex_extract", "filter": "!verb.startsWith('P') && !/^G/.test(verb)", "final": true,
               "conf": {"regex": "/^(?<last>\\\\w+)/"}},
              {"id": "regex_extract", "conf": {"source": "rest", "regex": "/n=(?<id>\\\\d)/g"}},
              {"id": "regex_extract", "filter": "id.includes('3') || _raw.endsWith(\\"it's\\")",
               "conf": {"regex": "/(?<verb>IT'S)$/i", "overwrite": true,
                        "regexList": [{"regex": "/(?<_NAME_0>n)=(?<_VALUE_0>\\\\d)/"}],
                        "fieldNameExpression": "'a:,\\"' + name"}}]}}
            """);

    assertThat(work.rows(pipeline, "--path", log, "--patterns", patterns))
        .extracting(row -> fields(row, "verb", "id", "last", "_fields"))
        .containsExactly(
            "\"it's\" [\"1\",\"1\",\"2\"] null {\"a:,\\\"n\":\"2\"}",
            "\"PUT\" [\"2\",\"3\"] null {\"a:,\\\"n\":\"3\"}",
            "null [\"3\"] \"stop\" {}");
  }

  @Test
  void yamlMayQuoteItsKeysAndALastCommentIsKept() throws IOException {
    Path pipeline =
        work.write(
            "p.yml",
            """
            "description": "Numbers"
            "functions":
              - {id: grok, conf: {pattern: '%{INT:n}'}}
              - {id: comment, conf: {comment: "that's all;"}}
            """);
    String script = work.script(pipeline, "--path", work.write("a.log", "7\n"));

    assertThat(script).contains("-- that's all;\n");
    assertThat(Converting.run(script)).singleElement().asString().contains("\"n\":\"7\"");
  }

  @Test
  void functionsReadTheFieldsOfABreakerAndItsRejectsStay() throws IOException {
    Path log =
        work.write(
            "a.json",
            "{\"k\":{\"app\":\"web\"},\"msg\":\"a\u00a0b\u0085c é1\",\"w\":\"old\"}\n{\"msg\":\"x y\",\"w\":\"old\"}\n{oops\n");
    Path rules =
        work.write(
            "set.json",
            "{\"id\": \"s\", \"rules\": [{\"name\": \"j\", \"type\": \"json\", \"fields\": [{\"name\": \"env\", \"value\": \"'prod'\"}]}]}");
    Path pipeline =
        work.write(
            "p.yml",
            """
            functions:
              - id: regex_extract
                filter: k.app === 'web' && env == 'prod' && source.endsWith('.json')
                conf: {source: msg, overwrite: true, regex: '/^\\S+\\s(?<w>.+) é\\b1$/'}
            """);

    assertThat(work.rows(rules, pipeline, "--path", log))
        .extracting(row -> row.get("w").asText() + " " + fields(row, "env", "_unmatched_rows"))
        .containsExactly("b\u0085c \"prod\" null", "old \"prod\" null", "null null \"{oops\"");
  }

  @Test
  void parsesDatesRenamesRemovesAndDrops() throws IOException {
    work.write(
        "logs/fw.log",
        """
        fw at=02.03.2026-10:00:01 src=192.0.2.1,act=deny tmp_a=1 note="a, b" user=
        fw 2026-03-02 11:00:02 src=192.0.2.2 act=debug
        fw 2026-03-02 12:00:03 src=192.0.2.3 act=allow user=jo
        """);
    work.write("logs/app.log", "app 2026-03-02 13:00:04 7|-|x\n");
    Path pipeline =
        work.write(
            "p.yml",
            """
            functions:
              - id: auto_timestamp
                conf:
                  defaultTimezone: Europe/Berlin
                  timestamps: [{regex: '/at=(\\S+)/', strptime: '%d.%m.%Y-%H:%M:%S'}]
              - {id: regex_extract, conf: {regex: '/^(?<kind>\\w+) (?<_raw>.*)/', overwrite: true}}
              - {id: regex_extract, filter: "source.indexOf('app.log') >= 0", conf: {regex: '/(?<__row>\\S+)$/'}}
              - id: serde
                filter: __row
                final: true
                conf: {mode: extract, type: delim, delimChar: '|', srcField: __row, fields: [n, none, junk], remove: [junk]}
              - {id: serde, conf: {mode: extract, type: kvp, remove: ['tmp_*', at]}}
              - {id: drop, filter: "act == 'debug'"}
              - {id: rename, conf: {rename: [{currentName: src, newName: src_ip}]}}
              - id: eval
                conf:
                  add:
                    - {name: who, value: "user || 'nobody'"}
                    - {name: vendor, value: "'it\\\\'s'"}
                    - {name: client, value: src_ip}
                  remove: [user, kind]
            """);

    assertThat(work.rows(pipeline, "--path", work.folder().resolve("logs")))
        .map(row -> filled(row, "source", "cribl_breaker", "_raw"))
        .containsExactlyInAnyOrder(
            "_fields={note:a, b} _time=2026-03-02T09:00:01Z act=deny client=192.0.2.1 src_ip=192.0.2.1 vendor=it's who=nobody",
            "_time=2026-03-02T11:00:03Z act=allow client=192.0.2.3 src_ip=192.0.2.3 vendor=it's who=jo",
            "_time=2026-03-02T12:00:04Z kind=app n=7");
  }

  @Test
  void whatIsLeftOutMayReadAnUnknownField() throws IOException {
    String functions =
        """
        functions:
          - {id: regex_extract, conf: {regex: '/^(?<word>\\w+)/'}}
          - {id: eval, conf: {add: [{name: size, value: word.length}]}}
          - {id: serde, filter: size > 1, conf: {mode: reserialize, dstField: packed}}
          - {id: eval, filter: size > 2, conf: {add: [{name: half, value: size / 2}]}}
          - {id: regex_extract, conf: {source: size, regex: '/(?<digit>.)/y'}}
          - {id: eval, conf: {add: [{name: big, value: "size > 2 ? 'yes' : 'no'"}]}}
        """;
    Path log = work.write("a.log", "abc\n");

    assertThat(work.rows(work.write("p.yml", functions), "--path", log, "--skip-unsupported"))
        .map(row -> filled(row, "source", "cribl_breaker"))
        .containsExactly("_raw=abc word=abc");
    for (String reader :
        List.of(
            "{id: drop, filter: size > 1}",
            "{id: drop, filter: half}",
            "{id: drop, filter: big}",
            "{id: eval, conf: {add: [{name: copy, value: size}]}}",
            "{id: eval, filter: size > 1, conf: {remove: [word]}}",
            "{id: grok, filter: size > 1, conf: {pattern: '%{INT:n}'}}",
            "{id: grok, conf: {source: size, pattern: '%{INT:n}'}}",
            "{id: tee, filter: size > 1, final: true}\n  - {id: drop}")) {
      Path pipeline = work.write("p.yml", functions + "  - " + reader);
      Run run = work.convert(pipeline, "--path", log, "--skip-unsupported");

      assertThat(run.status()).as(reader).isEqualTo(2);
      assertThat(run.err()).as(reader).contains("line 8: This reads");
    }
  }

  @Test
  void conditionalValuesDecideWhatIsParsedAndDropped() throws IOException {
    Path pipeline =
        work.write(
            "p.yml",
            """
            functions:
              - {id: regex_extract, conf: {regex: '/^(?<code>\\d+)(?: by (?<user>\\w+))?/'}}
              - id: eval
                conf:
                  add:
                    - {name: kind, value: "code >= 500 ? 'a?:' : code >= 400 ? user ? 'b' : 'c' : undefined"}
                    - {name: who, value: "user ? user : 'nobody'"}
                    - {name: slow, value: "/ (?:t|ms)[:?]/.test(_raw) ? true : false"}
                    - {name: keep, value: "(code == 204) ? 0 : 1"}
                    - {name: flag, value: "slow || 'fast'"}
              - {id: regex_extract, filter: "kind == 'b'", conf: {regex: '/(?<last>\\S+)$/'}}
              - {id: regex_extract, filter: slow, conf: {regex: '/(?<digit>\\d)$/'}}
              - {id: drop, filter: '!keep'}
            """);
    Path log = work.write("a.log", "503 t:7\n404 by jo x1\n404\n200 by al\n204\n");

    assertThat(work.rows(pipeline, "--path", log))
        .map(row -> filled(row, "source", "cribl_breaker", "_raw", "keep"))
        .containsExactly(
            "code=503 digit=7 flag=true kind=a?: slow=true who=nobody",
            "code=404 flag=fast kind=b last=x1 slow=false user=jo who=jo",
            "code=404 flag=fast kind=c slow=false who=nobody",
            "code=200 flag=fast slow=false user=al who=al");
  }

  /** The expected values are JavaScript's. */
  @Test
  void textsAreJoinedAndTrimmed() throws IOException {
    Path pipeline =
        work.write(
            "p.yml",
            """
            functions:
              - {id: regex_extract, conf: {regex: '/^(?<a>\\d),(?<b>\\d)?,(?<pad>[^,]+)?/'}}
              - id: eval
                conf:
                  add:
                    - {name: plus, value: "a + '+' + b + 1 + 2"}
                    - {name: text, value: "`${a}${__e['b'] || 'none'}%`"}
                    - {name: first, value: "'%'.concat('{a}', b)"}
                    - {name: after, value: "b.concat('!')"}
                    - {name: bare, value: "pad.trim().toUpperCase()"}
                    - {name: left, value: "pad.trimStart()"}
              - {id: regex_extract, conf: {source: plus, regex: '/\\+(?<tail>.*)/'}}
              - {id: regex_extract, filter: "text == '4none%'", conf: {regex: '/(?<seen>.)/'}}
            """);
    Path log = work.write("a.log", "1,2,\u00a0 x y\t,\n4,,\n");

    assertThat(work.rows(pipeline, "--path", log))
        .map(row -> filled(row, "source", "cribl_breaker", "_raw", "a", "b", "pad"))
        .containsExactly(
            "after=2! bare=X Y first=%{a}2 left=x y\\t plus=1+212 tail=212 text=12%",
            "first=%{a}undefined plus=4+undefined12 seen=4 tail=undefined12 text=4none%");
  }

  @Test
  void aFunctionThatIsLeftOutSetsOnlyTheFieldsThatItCan() throws IOException {
    String functions =
        """
        functions:
          - {id: regex_extract, conf: {regex: '/(?<id>\\d+) (?<n>\\d+)/'}}
          - {id: numerify, conf: {ignoreFields: [id]}}
          - {id: mask, conf: {flags: [{name: masked, value: 'true'}]}}
          - {id: regex_filter, conf: {regex: /x/}}
          - {id: rename, conf: {baseFields: [inner], renameExpr: name.trim()}}
          - {id: serde, conf: {type: clf, dstField: web}}
          - {id: eval, conf: {add: [{name: copy, value: "index || READ"}]}}
        """;
    Path log = work.write("a.log", "007 08\n");
    Path pipeline = work.write("p.yml", functions.replace("READ", "id"));

    assertThat(work.rows(pipeline, "--path", log, "--skip-unsupported"))
        .map(row -> fields(row, "copy"))
        .containsExactly("\"007\"");
    for (String field : List.of("n", "masked", "inner.a", "web.status")) {
      work.write("p.yml", functions.replace("READ", field));

      assertThat(work.convert(pipeline, "--path", log, "--skip-unsupported").err())
          .contains("This reads '" + field + "'");
    }
  }

  /** The expected values are those of JavaScript's replace with a function. */
  @Test
  void aMaskReplacesTheFirstMatchOrWithGEveryOne() throws IOException {
    Path pipeline =
        work.write(
            "p.yml",
            """
            functions:
              - {id: regex_extract, conf: {regex: '/^(?<p_a>\\S+) (?<p_b>\\S+)(?: (?<c>.*))?/'}}
              - id: mask
                conf:
                  fields: ['p_*']
                  rules:
                    - {matchRegex: '/x|yy/i', replaceExpr: "'$1'"}
                    - {matchRegex: '/z*$/', replaceExpr: "'\\\\n'"}
                    - {matchRegex: '/./g', replaceExpr: "''", disabled: true}
              - id: mask
                filter: c
                conf: {rules: [{matchRegex: '/(?<=pin=)\\d+/g', replaceExpr: '`#`'}]}
              - {id: serde, conf: {type: kvp, srcField: c}}
              - {id: mask, conf: {fields: [pin], rules: [{matchRegex: '/\\d/g', replaceExpr: "'*'"}]}}
            """);
    Path log = work.write("a.log", "aXbxzz no pin=12 spin=3\nyyx pin=4\n");

    assertThat(work.rows(pipeline, "--path", log))
        .map(row -> fields(row, "_raw", "p_a", "p_b", "pin"))
        .containsExactly(
            "\"aXbxzz no pin=# spin=#\" \"a$1bx\\n\" \"no\\n\" \"**\"",
            "\"yyx pin=4\" \"$1x\\n\" \"pin=4\\n\" null");
  }

  @Test
  void aMaskedViewShowsOnlyTheReasonOfAReject() throws IOException {
    Path pipeline =
        work.write(
            "p.yml",
            """
            functions: [{id: mask, conf: {rules: [{matchRegex: /4711/g, replaceExpr: "'#'"}]}}]
            """);
    Path log = work.write("a.log", "pin 4711 " + "x".repeat(60_000) + "\n");

    assertThat(work.rows(pipeline, "--path", log))
        .isNotEmpty()
        .allSatisfy(
            row -> {
              assertThat(fields(row, "_error")).isEqualTo("\"too-long\"");
              assertThat(row.toString()).doesNotContain("pin 4711");
            });
  }

  @Test
  void aMaskThatIsLeftOutIsListedAsShowingItsText() throws IOException {
    String functions =
        """
        functions:
          - {id: lookup, conf: {outFields: [{eventField: zone}]}}
          - {id: mask, filter: "%s", conf: {rules: [{matchRegex: /7/, replaceExpr: "%s"}]}}
        """;
    Path log = work.write("a.log", "pin 7\n");
    for (String text :
        List.of(
            functions.formatted("zone == 'eu'", "'#'"),
            functions.formatted("_raw.length > 1", "'#'"),
            functions.formatted("true", "C.Mask.md5(g0)"))) {
      Path pipeline = work.write("p.yml", text);
      Run run = work.convert(pipeline, "--path", log, "--skip-unsupported");

      assertThat(List.of(run.out(), run.err()))
          .allMatch(each -> each.contains("line 3: Without this mask, the rows show the text"));
      assertThat(work.rows(pipeline, "--path", log, "--skip-unsupported"))
          .map(row -> fields(row, "_raw"))
          .containsExactly("\"pin 7\"");
    }
  }

  @Test
  void aNoteWarnsThatMaskedTextMayShowWhereAPartIsLeftOut() throws IOException {
    String functions =
        """
        functions:
          - {id: regex_extract, conf: {regex: '/(?<pin>\\d)/'}}
          - {id: mask, conf: {fields: [pin], rules: [{matchRegex: /./g, replaceExpr: "'#'"}]}}
        """;
    Path log = work.write("a.log", "pin 7\n");
    assertThat(work.convert(work.write("p.yml", functions), "--path", log).err()).isEmpty();

    Path pipeline = work.write("p.yml", functions + "  - {id: serialize}");

    assertThat(work.convert(pipeline, "--path", log, "--skip-unsupported").err())
        .contains("line 3: Parts are left out, so text that the pipeline masks may still show");
    assertThat(work.rows(pipeline, "--path", log, "--skip-unsupported"))
        .map(row -> fields(row, "_raw", "pin"))
        .containsExactly("\"pin 7\" \"#\"");
  }

  @Test
  void numbersAreSpelledAsInJavaScript() throws IOException {
    Path pipeline =
        work.write(
            "p.yml",
            """
            functions:
              - id: eval
                conf:
                  add:
                    - {name: n, value: "1.50"}
                    - {name: zero, value: "0e3"}
                    - {name: text, value: "`${n} ${1e3} ${-0.0} ${zero || .5}`"}
            """);

    assertThat(work.rows(pipeline, "--path", work.write("a.log", "x\n")))
        .map(row -> fields(row, "n", "text"))
        .containsExactly("\"1.5\" \"1.5 1000 0 0.5\"");
  }

  @Test
  void aMaskKeepsGroupsOfItsFirstMatch() throws IOException {
    Path pipeline =
        work.write(
            "p.yml",
            """
            functions:
              - {id: regex_extract, conf: {regex: '/^(?<a>\\S+) (?<b>\\S+)/'}}
              - id: mask
                conf:
                  rules:
                    - {matchRegex: '/(PIN=)(x)?\\d+/i', replaceExpr: "`${g1}'$1${g2}`"}
                    - {matchRegex: '/(\\d)\\1/', replaceExpr: g1}
              - {id: mask, conf: {fields: [a, b], rules: [{matchRegex: '/\\d(\\d)?/', replaceExpr: g1}]}}
              - {id: regex_extract, conf: {source: cribl_breaker, regex: '/(?<b>.)/'}}
            """);
    Path log = work.write("a.log", "a1 pin=12 pin=33\nno no\n");

    assertThat(work.rows(pipeline, "--path", log))
        .map(row -> fields(row, "_raw", "a", "b"))
        .containsExactly(
            "\"a1 pin='$1undefined pin=3\" \"a1\" [\"pin=2\",\"f\"]",
            "\"no no\" \"no\" [\"no\",\"f\"]");
  }

  @Test
  void evalReplacesText() throws IOException {
    Path pipeline =
        work.write(
            "p.yml",
            """
            functions:
              - id: eval
                conf:
                  add:
                    - {name: all, value: "_raw.replace(/[,.]/g, '$X')"}
                    - {name: first, value: "_raw.replace('.', '')"}
                    - {name: turned, value: "_raw.replace(/(a),(x)?(b)/, '$3$2$1')"}
                    - {name: none, value: "missing.replace(/a/, 'b')"}
            """);

    assertThat(work.rows(pipeline, "--path", work.write("a.log", "a,b.c.\nz\n")))
        .map(row -> filled(row, "source", "cribl_breaker", "_raw"))
        .containsExactly("all=a$Xb$Xc$X first=a,bc. turned=ba.c.", "all=z first=z turned=z");
  }

  @Test
  void theParserFunctionTakesRegexesAndGrokPatterns() throws IOException {
    Path pipeline =
        work.write(
            "p.yml",
            """
            functions:
              - {id: serde, conf: {type: regex, regex: '/^(?<a>\\w+) (?<rest>.*)/', iterations: 100}}
              - {id: serde, conf: {type: grok, srcField: rest, pattern: '%{INT:n}', fields: [old]}}
            """);

    assertThat(work.rows(pipeline, "--path", work.write("a.log", "x1 took 25\n")))
        .map(row -> filled(row, "source", "cribl_breaker", "_raw"))
        .containsExactly("a=x1 n=25 rest=took 25");
  }

  @Test
  void aKeyAndACaptureOfOneNameAreBothKept() throws IOException {
    Path rules = work.write("set.yml", "s: {rules: [{name: j, type: json}]}");
    Path pipeline =
        work.write(
            "p.yml",
            "functions: [{id: regex_extract, conf: {source: msg, regex: '/by (?<user>\\w+)/'}}]");
    Path log = work.write("a.json", "{\"user\":\"shipper\",\"msg\":\"by jo\"}\n");

    assertThat(work.rows(rules, pipeline, "--path", log))
        .map(row -> fields(row, "user", "user_all"))
        .containsExactly("\"jo\" [\"shipper\",\"jo\"]");
  }

  @Test
  void ruleSetsTestFieldsKnowCloudTrailAndRunTheirParser() throws IOException {
    Path web = work.write("web.log", "PUT /a\n  PUT /b\n");
    Path trail =
        work.write(
            "trail.json",
            """
            {"Records":[{"eventTime":"2026-03-02T10:00:00Z","eventName":"GetObject"},
                        {"eventTime":"2026-03-02T10:00:05Z","eventName":"PutObject"}]}
            """);
    Path pairs = work.write("pairs.log", "a=1 b=\"x y\"\na=2\n");

    assertThat(work.rows(sample("sourcetype"), "--path", web))
        .map(row -> fields(row, "_breaker", "_raw"))
        .containsExactly("\"fallback\" \"PUT /a\\n  PUT /b\"");
    assertThat(work.rows(sample("sourcetype"), "--path", web, "--field", "sourcetype=shop:web"))
        .map(row -> fields(row, "_breaker", "_raw"))
        .containsExactly("\"Shop:web\" \"PUT /a\"", "\"Shop:web\" \"  PUT /b\"");
    assertThat(work.rows(sample("cloudtrail"), "--path", trail))
        .map(row -> row.get("_time").asText() + " " + row.at("/_fields/eventName").asText())
        .containsExactly("2026-03-02T10:00:00Z GetObject", "2026-03-02T10:00:05Z PutObject");
    assertThat(work.rows(sample("parser"), "--path", pairs))
        .map(row -> row.get("_fields"))
        .map(fields -> filled(fields))
        .containsExactly("a=1 b=x y", "a=2");
  }

  private static Path sample(String name) {
    return Path.of("flink-grok-cli/src/test/resources/samples/convert/cribl-" + name + ".yml");
  }
}
