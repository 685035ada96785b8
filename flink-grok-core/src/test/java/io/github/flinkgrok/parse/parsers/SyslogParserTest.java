package io.github.flinkgrok.parse.parsers;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyslogParserTest {
  private static final SyslogSettings SYSLOG = new SyslogSettings();

  @ParameterizedTest
  @CsvSource(
      delimiterString = "->",
      quoteCharacter = '`',
      textBlock =
          """
          <0>1 - - - - - -                              -> facility=0;severity=0
          1 - h a - - [x][y k="\\q]" k=""] -            -> hostname=h;appname=a;sd.y.k=\\q];sd.y.k=;message=-
          1 - - - - - - [no k="data"]                   -> message=[no k="data"]
          <191>Mar  2 13:00:01 su: no host              -> facility=23;severity=7;timestamp=Mar  2 13:00:01;appname=su;message=no host
          Mar 2 13:00:01 su[7]: no host                 -> timestamp=Mar 2 13:00:01;appname=su;procid=7;message=no host
          Mar 02 13:00:01.250 fe80:: a/b(c)[7]:tight    -> timestamp=Mar 02 13:00:01.250;hostname=fe80::;appname=a/b(c);procid=7;message=tight
          Mar 12 13:00:01 h last message: twice         -> timestamp=Mar 12 13:00:01;hostname=h;message=last message: twice
          Mar 12 13:00:01 h [main] up                   -> timestamp=Mar 12 13:00:01;hostname=h;message=[main] up
          Mar 12 13:00:01 h {"a": 1}                    -> timestamp=Mar 12 13:00:01;hostname=h;message={"a": 1}
          Mar 12 13:00:01 CEF:0|a|b: c                  -> timestamp=Mar 12 13:00:01;message=CEF:0|a|b: c
          Mar 12 13:00:01 h app:                        -> timestamp=Mar 12 13:00:01;hostname=h;appname=app;message=
          Mar 12 2026 13:00:01: %ASA-6-1: built         -> timestamp=Mar 12 2026 13:00:01;appname=%ASA-6-1;message=built
          MAR 12 13:00:01 2026 h a: m                   -> timestamp=MAR 12 13:00:01 2026;hostname=h;appname=a;message=m
          2026-03-02T13:00:01.5+01:00 h a[7] m          -> timestamp=2026-03-02T13:00:01.5+01:00;hostname=h;appname=a;procid=7;message=m
          """)
  void readsWhatSendersWrite(String text, String fields) {
    assertThat(Parsed.of(SYSLOG, text)).containsExactly(fields.split(";"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "->",
      quoteCharacter = '`',
      textBlock =
          """
          ``                               -> MISS
          <html>                           -> MISS
          1 file copied                    -> MISS
          Mat 12 13:00:01 h a: m           -> MISS
          Mar 12 13:00:011 h a: m          -> MISS
          <192>Mar 12 13:00:01 h a: m      -> MALFORMED: the syslog priority
          <99999999999>1 - - - - - -       -> MALFORMED: the syslog priority
          <13>Mar 12 13:0                  -> MALFORMED: no syslog timestamp
          <13>2 - - - - - -                -> MALFORMED: no syslog timestamp
          <13>1 2026-03-02T13:00:01+1 h    -> MALFORMED: no syslog timestamp
          <13>1 - host app                 -> MALFORMED: the RFC 5424 header is incomplete at its appname
          <13>1 - h a - - message          -> MALFORMED: the structured data
          <13>1 - h a - - [x]message       -> MALFORMED: the structured data
          <13>1 - h a - - [] m             -> MALFORMED: a structured data id
          <13>1 - h a - - [x k=v] m        -> MALFORMED: a structured data element
          <13>1 - h a - - [x k="v" m       -> MALFORMED: a structured data element
          <13>1 - h a - - [x k="v\\"] m    -> MALFORMED: the value of 'sd.x.k' has no closing quote
          """)
  void givesNoFieldsOfTextThatIsNotWhole(String text, String result) {
    assertThat(Parsed.of(SYSLOG, text)).singleElement().asString().startsWith(result);
  }

  @Test
  void setsOnlyItsOwnFieldsAndStructuredData() {
    assertThat(List.of("message", "sd.a.b", "mesage").stream().filter(SYSLOG::maySet))
        .containsExactly("message", "sd.a.b");
  }

  @Test
  void readsBackWhatWasWritten() {
    Random random = new Random(4);
    FieldParser parser = SYSLOG.newParser();
    for (int run = 0; run < 4000; run++) {
      Writer writer = new Writer(random);
      if (run % 2 == 0) {
        writer.rfc5424();
      } else {
        writer.rfc3164();
      }
      assertThat(Parsed.of(parser, writer.text.toString()))
          .as("%s", writer.text)
          .isEqualTo(writer.fields);
    }
  }

  /** Writes one random message, and notes the fields that it wrote. */
  private static final class Writer {
    final StringBuilder text = new StringBuilder();
    final List<String> fields = new ArrayList<>();
    private final Random random;
    private final OffsetDateTime time;

    Writer(Random random) {
      this.random = random;
      this.time =
          Instant.ofEpochMilli(random.nextLong(1L << 41))
              .atOffset(ZoneOffset.ofHours(random.nextInt(-3, 4)));
      if (random.nextBoolean()) {
        int facility = random.nextInt(24);
        int severity = random.nextInt(8);
        text.append('<').append(facility * 8 + severity).append('>');
        fields.addAll(List.of("facility=" + facility, "severity=" + severity));
      }
    }

    void rfc5424() {
      text.append('1');
      fieldOrNil("timestamp", DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time));
      for (String name : List.of("hostname", "appname", "procid", "msgid")) {
        fieldOrNil(name, Parsed.randomValue(random).replaceAll("[^!-~]", "") + "x");
      }
      int elements = random.nextInt(3);
      text.append(elements == 0 ? " -" : " ");
      for (int i = 0; i < elements; i++) {
        element("id" + i + "@32473");
      }
      if (random.nextBoolean()) {
        field(random.nextBoolean() ? " " : " \uFEFF", "message", Parsed.randomValue(random));
      }
    }

    private void element(String id) {
      text.append('[').append(id);
      for (int i = random.nextInt(3); i > 0; i--) {
        String name = Parsed.randomName(random);
        String value = Parsed.randomValue(random);
        text.append(" %s=\"%s\"".formatted(name, value.replaceAll("[\"\\\\\\]]", "\\\\$0")));
        fields.add("sd." + id + "." + name + "=" + value);
      }
      text.append(']');
    }

    void rfc3164() {
      field(
          "", "timestamp", DateTimeFormatter.ofPattern("MMM ppd HH:mm:ss", Locale.US).format(time));
      if (random.nextBoolean()) {
        field(" ", "hostname", Parsed.randomName(random));
      }
      field(" ", "appname", Parsed.randomName(random));
      if (random.nextBoolean()) {
        field("[", "procid", String.valueOf(random.nextInt(99_999)));
        text.append(']');
      }
      field(": ", "message", Parsed.randomValue(random));
    }

    private void fieldOrNil(String name, String value) {
      if (random.nextInt(4) == 0) {
        text.append(" -");
      } else {
        field(" ", name, value);
      }
    }

    private void field(String before, String name, String value) {
      text.append(before).append(value);
      fields.add(name + "=" + value);
    }
  }
}
