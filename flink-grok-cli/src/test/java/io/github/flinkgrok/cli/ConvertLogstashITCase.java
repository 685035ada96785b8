package io.github.flinkgrok.cli;

import static io.github.flinkgrok.cli.Converting.filled;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.json.JsonMapper;
import io.github.flinkgrok.testing.kafka.Broker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The expected rows follow the source and the documentation of Logstash's plugins. */
class ConvertLogstashITCase {
  private Converting work;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    work = new Converting(folder);
  }

  @Test
  void twentyBranchesWithPairsAndPatternsOnThemAreOneTable() throws IOException {
    String branches =
        IntStream.rangeClosed(1, 20)
            .mapToObj(
                """
                if [program] =~ /^mail\\/d%1$s/ {
                  grok {
                    match          => [ "message", "^%%{QUEUE_ID:queue}/%1$s: %%{GREEDYDATA:pairs}" ]
                    tag_on_failure => [ "miss_%1$s" ]
                    add_tag        => [ "parsed" ]
                  }
                }"""
                    ::formatted)
            .collect(joining(" else "));
    Path conf =
        work.write(
            "mail.conf",
            """
            filter {
              grok {
                match     => { "message" => "^%{TIMESTAMP_ISO8601:at} %{NOTSPACE:program}: %{GREEDYDATA:message}" }
                overwrite => [ "message" ]
              }
              date { match => [ "at", "YYYY-MM-dd HH:mm:ss" ] timezone => "Europe/Berlin" remove_field => "at" }
              BRANCHES else if [program] == "noise" { drop { } } else { mutate { add_tag => "other" } }
              if [pairs] {
                kv { source => "pairs" prefix => "mail_" trim_value => "<>," remove_field => [ "pairs", "message" ] }
                if [mail_relay] {
                  grok {
                    match        => [ "mail_relay", "^%{HOSTNAME:[relay][host]}:%{INT:[relay][port]:int}$" ]
                    remove_field => [ "mail_relay" ]
                  }
                }
              }
              mutate { convert => [ "mail_size", "integer", "mail_delay", "float" ] }
            }
            """
                .replace("BRANCHES", branches));
    Path patterns = work.write("patterns/mail", "QUEUE_ID [0-9A-F]{4}\n");
    Path log =
        work.write(
            "mail.log",
            """
            2026-03-02 09:00:01 mail/d3: 00AF/3: to=<jo@a.example>, relay=mx.example:25, delay=0.5, why=(no room)
            2026-03-02 09:00:02 mail/d9: 00B0/9: size=1,024 relay=none
            2026-03-02 09:00:03 mail/d20: 00B1/20: size=7
            2026-03-02 09:00:04 noise: x
            2026-02-31 09:00:05 cron: started
            garbage
            """);

    String script = work.script(conf, "--path", log, "--patterns", patterns);

    assertThat(script).containsOnlyOnce("CREATE TABLE").doesNotContain("LATERAL");
    assertThat(script.lines().filter(line -> line.contains(".when'")))
        .hasSizeLessThan(30)
        .allSatisfy(line -> assertThat(line).hasSizeLessThan(100));
    assertThat(work.rows(conf, "--path", log, "--patterns", patterns))
        .map(row -> filled(row))
        .containsExactly(
            "@timestamp=2026-03-02T08:00:01Z _fields={mail_to:jo@a.example,mail_why:no room} mail_delay=0.5"
                + " program=mail/d3 queue=00AF relay.host=mx.example relay.port=25 tags=[parsed]",
            "@timestamp=2026-03-02T08:00:02Z mail_relay=none mail_size=1024 program=mail/d9 queue=00B0"
                + " tags=[_grokparsefailure,parsed]",
            // The branch for d2 comes first, and takes d20 too.
            "@timestamp=2026-03-02T08:00:03Z message=00B1/20: size=7 program=mail/d20 tags=[miss_2]",
            "at=2026-02-31 09:00:05 message=started program=cron tags=[_dateparsefailure,other]",
            "message=garbage tags=[_grokparsefailure,other]");
  }

  @Test
  void mutateRunsInItsOwnOrderAndConditionsSeeItsResults() throws IOException {
    Path conf =
        work.write(
            "a.conf",
            """
            filter {
              dissect { mapping => { "message" => "%{day} %{+day} [%{level}] %{row}" } }
              csv { source => "row" columns => [ "n", "name", "ok", "route" ] convert => { "ok" => "boolean" } }
              mutate {
                add_field    => { "label" => "it's; %{who}/%{nope}`" "[@metadata][x]" => "hidden" }
                remove_field => [ "row", "message" ]
                copy         => { "who" => "twin" }
                split        => { "route" => "/" }
                strip        => [ "who" ]
                lowercase    => [ "level" ]
                capitalize   => [ "who" ]
                gsub         => [ "day", "[.]", "-", "who", "\\h{2}$", "$" ]
                convert      => { "n" => "integer" }
                update       => { "absent" => "x" }
                rename       => { "name" => "who" }
              }
              date { match => [ "day", "dd-MM-YY HH:mm" ] }
              date { match => [ "day", "dd-MM-YY HH:mm" ] timezone => "Asia/Tokyo" target => "tokyo" }
              if [level] in [ "warn", "error" ] and !([n] < 10 or [who] =~ /^X/) {
                mutate { add_tag => [ "loud", "by_%{level}" ] replace => { "top" => "%{[route][0]}-%{+YYYY}" } }
              } else if "b" in [route] {
                mutate { add_field => { "label" => "second" } join => { "route" => "+" } }
              }
              if "by_warn" in [tags] { mutate { remove_tag => "loud" uppercase => "top" } }
              mutate { remove_field => [ "day", "route" ] }
            }
            """);
    Path log =
        work.write(
            "a.log",
            """
            02.03.26 10:00 [WARN] 12.9,"jo, ff",yes,api/v1/
            02.03.26 11:00 [Error] 9, al ,0,a/b,extra
            """);

    assertThat(work.rows(conf, "--path", log))
        .map(row -> filled(row))
        .containsExactly(
            "@timestamp=2026-03-02T10:00:00Z label=it's; Jo, $/%{nope}` level=warn n=12 ok=true"
                + " tags=[by_warn] tokyo=2026-03-02T01:00:00Z top=API-2026 twin=Jo, $ who=Jo, $",
            "@timestamp=2026-03-02T11:00:00Z _fields={column5:extra} label=second"
                + " label_all=[it's; al/%{nope}`,second] level=error n=9 ok=false"
                + " tokyo=2026-03-02T02:00:00Z twin=al who=al");
  }

  @Test
  void aParserSeesAndLeavesTheValuesOfItsOwnPlaceInThePipeline() throws IOException {
    Path conf =
        work.write(
            "a.conf",
            """
            filter {
              if [kind] == "app" {
                grok { match => { "message" => "^%{WORD:level} %{NOTSPACE:d} %{NOTSPACE:t} %{GREEDYDATA:body}" } }
                mutate { rename => { "level" => "outer" "body" => "json" } add_field => { "at" => "%{d} %{t}" } }
                date { match => [ "at", "yyyy/MM/dd HH:mm" ] remove_field => [ "at", "d", "t" ] }
                json { source => "json" remove_field => [ "json", "message" ] add_field => { "was" => "app" } }
              } else if "raw" in [tags] {
                grok { match => { "message" => [ "n=%{INT:n}", "m=%{INT:n}" ] } break_on_match => false }
                kv { include_keys => [ "m" ] }
              }
              mutate { remove_field => [ "agent" ] }
            }
            """);
    Path log =
        work.write(
            "a.json",
            """
            {"kind":"app","agent":{"id":1},"message":"INFO 2026/03/02 10:00 {\\"level\\":\\"INFO\\",\\"kind\\":\\"inner\\",\\"body\\":1}"}
            {"kind":"app","message":"WARN 2026/03/02 11:00 {oops"}
            {"tags":["raw","x"],"@timestamp":"2026-03-02T12:00:00Z","message":"n=1 m=2 kind=no"}
            not json
            """);

    assertThat(work.rows(conf, "--path", log))
        .map(row -> filled(row, "_error"))
        .containsExactly(
            "@timestamp=2026-03-02T10:00:00Z body=1 kind=inner level=INFO outer=INFO was=app",
            "@timestamp=2026-03-02T11:00:00Z json={oops kind=app message=WARN 2026/03/02 11:00 {oops"
                + " outer=WARN tags=[_jsonparsefailure]",
            "@timestamp=2026-03-02T12:00:00Z m=2 message=n=1 m=2 kind=no n=1 n_all=[1,2] tags=[raw,x]",
            "_unmatched_rows=not json");
  }

  @Test
  void elseIfNeedsNoSpace() throws IOException {
    Path conf =
        work.write(
            "a.conf",
            """
            filter {
              if [message] == "a" { drop { } } elseif [message] == "b" { mutate { add_tag => "second" } }
              else { mutate { add_tag => "last" } }
            }
            """);

    assertThat(work.rows(conf, "--path", work.write("a.log", "a\nb\nc\n")))
        .map(row -> filled(row))
        .containsExactly("message=b tags=[second]", "message=c tags=[last]");
  }

  @Test
  void thePathStandsInForAnInputWhoseEventsAreParsed() throws IOException {
    String filter =
        """
        filter {
          if [type] == "web" { grok { match => { "message" => "n=%{INT:n}" } } }
          if [type] == "db" { drop { } }
        }
        """;
    Path typed = work.write("a.conf", "input { udp { type => dns } tcp { type => web } }" + filter);
    Path shipped = work.write("b.conf", "input { udp { } beats { } }" + filter);
    Path bare = work.write("c.conf", "input { udp { } }" + filter);
    Path log = work.write("a.log", "n=1\n");
    Path events = work.write("a.json", "{\"type\":\"web\",\"message\":\"n=2\"}\n");

    assertThat(work.rows(typed, "--path", log))
        .map(row -> filled(row))
        .containsExactly("message=n=1 n=1 type=web");
    assertThat(work.convert(typed, "--path", log).err()).contains("left out: drop (line 3)");
    assertThat(work.rows(shipped, "--path", events))
        .map(row -> filled(row))
        .containsExactly("message=n=2 n=2 type=web");
    Run refused = work.convert(bare, "--path", log, "--skip-unsupported");
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("line 2: No event would reach", "--field");
  }

  @Test
  void aConditionMayReadAnUnknownFieldIfAllThatDependsOnItIsLeftOut() throws IOException {
    String filter =
        """
        filter {
          grok { match => { "message" => "%{IP:ip}" } }
          geoip { source => "ip" }
          if [geoip][city_name] { ruby { code => "1" add_tag => "city" } } ELSE
        }
        """;
    Path log = work.write("a.log", "192.0.2.1\n");
    Path alone = work.write("a.conf", filter.replace("ELSE", ""));
    Path withElse = work.write("b.conf", filter.replace("ELSE", "else { drop { } }"));

    assertThat(work.rows(alone, "--path", log, "--skip-unsupported"))
        .map(row -> filled(row))
        .containsExactly("ip=192.0.2.1 message=192.0.2.1");
    assertThat(work.convert(withElse, "--path", log, "--skip-unsupported").err())
        .contains("line 4: This reads 'geoip.city_name'");
  }

  @Test
  void kafkaInputsReadJsonMessagesAndJoinLines() throws Exception {
    try (Broker broker = new Broker(work.folder())) {
      broker.send(
          "orders", "{\n\"message\": \"n=1\"\n}", "[{\"message\":\"n=2\"},{\"message\":\"n=3\"}]");
      broker.send("traces", "n=4", " at A", "n=5");
      String input =
          "kafka { bootstrap_servers => '%s' auto_offset_reset => earliest"
              .formatted(broker.address);
      Path conf =
          work.write(
              "a.conf",
              """
              input {
                KAFKA topics => ["orders"] codec => json consumer_threads => 3 }
                KAFKA topics => ["traces"] codec => multiline { pattern => "^ " what => previous } }
              }
              filter { grok { match => { "message" => "n=%{INT:n:int}" } } }
              """
                  .replace("KAFKA", input));
      String bounded =
          work.script(conf)
              .replaceAll("'((?:input\\.)?)topic'", "'$1scan.bounded.mode' = 'latest-offset', $0");

      assertThat(Converting.run(bounded))
          .map(line -> filled(new JsonMapper().readTree(line)))
          .containsExactly(
              "message=n=1 n=1",
              "message=n=2 n=2",
              "message=n=3 n=3",
              "message=n=4\\n at A n=4 tags=[multiline]",
              "message=n=5 n=5");
    }
  }

  @Test
  void eachFileInputHasItsCodecAndMeetsItsOwnFilters() throws IOException {
    work.write("app/a.log", "E1 boom\n  at A\nI2 fine\n");
    work.write("app/b.log", "I3 elsewhere\n");
    work.write("app/a.log.old", "I4 excluded\n");
    work.write("sql/q.log", "select \\\n1\nselect 2\n");
    work.write("api/x.log", "one\n two\nthree\n");
    Path conf =
        work.write(
            "a.conf",
            """
            \uFEFF# Saved on Windows
            input {
              file { path => "DIR/app/*" exclude => "*.old" type => app start_position => beginning
                     codec => multiline { pattern => "^[EI]%{INT}" negate => true what => "previous" } }
              file { path => [ "DIR/sql/*.log" ] tags => [ "${TAG:db}" ]
                     codec => multiline { pattern => "\\\\$" what => "next" multiline_tag => "" } }
              file { path => "DIR/api/*.log" add_field => { "team" => "api" }
                     codec => multiline { pattern => "^\\s" what => "previous" } }
            }
            filter {
              if [type] == "app" and [path] =~ /app\\/a\\./ {
                grok { match => { "message" => "^(?<level>[EI])%{INT:n:int} %{WORD:message}" } }
              }
            }
            output { stdout { codec => rubydebug { metadata => true } } }
            """
                .replace("DIR", work.folder().toString())
                .replace("\n", "\r\n"));

    assertThat(work.rows(conf))
        .map(row -> filled(row, "path"))
        .containsExactlyInAnyOrder(
            "level=E message=boom message_all=[E1 boom\\n  at A,boom] n=1 tags=[multiline] type=app",
            "level=I message=fine message_all=[I2 fine,fine] n=2 type=app",
            "message=I3 elsewhere message_all=[I3 elsewhere] type=app",
            "message=select \\\\\\n1 tags=[db]",
            "message=select 2 tags=[db]",
            "message=one\\n two tags=[multiline] team=api",
            "message=three team=api");
  }
}
