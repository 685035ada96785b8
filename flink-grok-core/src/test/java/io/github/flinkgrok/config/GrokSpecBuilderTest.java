package io.github.flinkgrok.config;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.breaker.Envelope;
import io.github.flinkgrok.parse.BareWords;
import io.github.flinkgrok.parse.Check;
import io.github.flinkgrok.parse.ParserType;
import io.github.flinkgrok.parse.Table;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class GrokSpecBuilderTest {
  private static void assertSame(GrokSpecBuilder builder, String... options) {
    assertThat(builder.build())
        .usingRecursiveComparison()
        .ignoringFields("resolved.options")
        .isEqualTo(Table.spec(options));
  }

  @Test
  void extractionAndColumns() {
    assertSame(
        GrokSpec.builder()
            .regex("(?<_NAME_0>a)(?<_VALUE_0>b)")
            .regex("c")
            .source("m")
            .matchAll(true)
            .fullMatch(true)
            .maxExec(1)
            .fieldNameTemplate("x${name}")
            .overwrite(true)
            .mapFields("a*", "b")
            .nullIf("-")
            .decimalMark(',')
            .thousandsMark('.')
            .fieldSource("t", "d", "h")
            .fieldFormat("t", "yyMMdd")
            .fieldFormat("t", "auto")
            .fieldNullIf("t", "?")
            .fieldDefault("t", "250101")
            .fieldRequired("t", true)
            .fieldCheck("id", Check.UUID)
            .fieldNullOnError("id", true)
            .fieldUnquote("id", true)
            .fieldKeepOnReject("id", true)
            .maxErrors(5)
            .maxErrorsInterval(Duration.ofSeconds(2)),
        "breaker=none",
        "regex=(?<_NAME_0>a)(?<_VALUE_0>b)",
        "regex.2=c",
        "source=m",
        "match-all=true",
        "full-match=true",
        "field-name-template=x${name}",
        "overwrite=true",
        "map-fields=a*, b",
        "null-if=-",
        "decimal-mark=,",
        "thousands-mark=.",
        "fields.t.source=d,h",
        "fields.t.format=yyMMdd",
        "fields.t.format.2=auto",
        "fields.t.null-if=?",
        "fields.t.default=250101",
        "fields.t.required=true",
        "fields.id.check=uuid",
        "fields.id.on-error=null",
        "fields.id.unquote=true",
        "fields.id.keep-on-reject=true",
        "max-errors=5",
        "max-errors.interval=2 s");
  }

  @Test
  void steps() {
    assertSame(
        GrokSpec.builder()
            .dissect("%{a} %{+a}")
            .dissectAppendSeparator("-")
            .step(2)
            .when("a")
            .source("a")
            .prefix("p")
            .continueOnMiss(true)
            .outcome("ok")
            .setField("b", "%{a}")
            .removeFields("a", "b")
            .parser(ParserType.KV)
            .kvPairSeparator(";")
            .kvValueSeparator(":")
            .kvTrim("<")
            .kvBareWords(BareWords.SKIP)
            .kvBrackets(true)
            .step(3)
            .parser(ParserType.LOGFMT)
            .kvPairSeparatorChars("&?")
            .kvValueSeparatorChars("=:")
            .step(5)
            .parser(ParserType.CSV)
            .csvColumnNames("c", "d")
            .csvDelimiter('\t')
            .csvQuoteChar('~')
            .csvEscapeChar('^')
            .csvAnyLength(true)
            .step(4)
            .regex("x")
            .regex("y")
            .matchAll(true)
            .overwrite(true),
        "breaker=none",
        "dissect=%{a} %{+a}",
        "dissect.append-separator=-",
        "step.2.when=a",
        "step.2.source=a",
        "step.2.prefix=p",
        "step.2.on-miss=continue",
        "step.2.outcome=ok",
        "step.2.set.b=%{a}",
        "step.2.remove=a,b",
        "step.2.parser=kv",
        "step.2.kv.pair-separator=;",
        "step.2.kv.value-separator=:",
        "step.2.kv.trim=<",
        "step.2.kv.bare-words=skip",
        "step.2.kv.brackets=true",
        "step.3.parser=logfmt",
        "step.3.kv.pair-separator-chars=&?",
        "step.3.kv.value-separator-chars==:",
        "step.4.regex=x",
        "step.4.regex.2=y",
        "step.4.match-all=true",
        "step.4.overwrite=true",
        "step.5.parser=csv",
        "step.5.csv.column-names=c,d",
        "step.5.csv.delimiter=tab",
        "step.5.csv.quote-char=~",
        "step.5.csv.escape-char=^",
        "step.5.csv.any-length=true");
  }

  @Test
  void times() {
    assertSame(
        GrokSpec.builder()
            .timezone(ZoneId.of("Europe/Berlin"))
            .locale(Locale.CANADA_FRENCH)
            .timeReference(Instant.EPOCH)
            .timeSource("d", "h")
            .timeAnchor("at")
            .timeFormat("epoch-millis")
            .timeScanBytes(9)
            .timeEarliest(Duration.ofDays(-1))
            .timeLatest(Instant.EPOCH),
        "breaker=none",
        "timezone=Europe/Berlin",
        "locale=fr-CA",
        "time.reference=1970-01-01T00:00Z",
        "time.source=d,h",
        "time.anchor=at",
        "time.format=epoch-millis",
        "time.scan-bytes=9",
        "time.earliest=-1d",
        "time.latest=1970-01-01T00:00Z");
    assertSame(
        GrokSpec.builder().timeEarliest(Instant.EPOCH).timeLatest(Duration.ofHours(1)),
        "breaker=none",
        "time.earliest=1970-01-01",
        "time.latest=+1h");
  }

  @Test
  void breakers() {
    assertSame(
        GrokSpec.builder()
            .charset(UTF_16)
            .replaceInvalidBytes(true)
            .stripAnsi(true)
            .envelope(Envelope.CRI)
            .maxEventBytes(1024)
            .breakerFlushTimeout(Duration.ofSeconds(1))
            .breaker(BreakerType.CSV)
            .breakerDelimiter('\t')
            .breakerQuoteChar('~')
            .breakerEscapeChar('^')
            .breakerColumnNames("a", "b")
            .breakerTimeField("a"),
        "charset=UTF-16",
        "invalid-bytes=replace",
        "strip-ansi=true",
        "envelope=cri",
        "max-event-bytes=1 kb",
        "breaker.flush-timeout=1 s",
        "breaker=csv",
        "breaker.delimiter=tab",
        "breaker.quote-char=~",
        "breaker.escape-char=^",
        "breaker.column-names=a,b",
        "breaker.time-field=a");
    assertSame(
        GrokSpec.builder()
            .breaker(BreakerType.JSON_ARRAY)
            .breakerArrayField("Records")
            .breakerExtractAll(false)
            .breakerParentFieldsToCopy("a*", "b"),
        "breaker=json-array",
        "breaker.array-field=Records",
        "breaker.extract-all=false",
        "breaker.parent-fields-to-copy=a*,b");
  }
}
