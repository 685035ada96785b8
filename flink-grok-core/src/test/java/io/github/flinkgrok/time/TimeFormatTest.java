package io.github.flinkgrok.time;

import static io.github.flinkgrok.time.Times.format;
import static io.github.flinkgrok.time.Times.instant;
import static io.github.flinkgrok.time.Times.parser;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.time.TimeParser.Target;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.apache.flink.util.InstantiationUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeFormatTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          yyMMdd                     ; 990823                       ; 2099-08-23T00:00:00Z
          %y%m%d                     ; 690823                       ; 1969-08-23T00:00:00Z
          %D                         ; 08/23/68                     ; 2068-08-23T00:00:00Z
          yyyyMMdd H:m:s:SSS         ; 20250305 10:20:3:060         ; 2025-03-05T10:20:03.060Z
          yyyyMMdd H:m:s:SSS         ; 20250305 10:20:3:60          ; it does not fit the format 'yyyyMMdd H:m:s:SSS'
          dd/MM/yyyy HH:mm           ; 5/3/2025 7:05                ; 2025-03-05T07:05:00Z
          MMM dd HH:mm:ss            ; Mar  5 10:20:30              ; 2025-03-05T10:20:30Z
          MMM  d HH:mm:ss            ; MARCH 15 10:20:30            ; 2025-03-15T10:20:30Z
          yyyy/MM/dd                 ; 2025/03/ 5                   ; 2025-03-05T00:00:00Z
          yyyyMMddHmmss              ; 2025030572030                ; 2025-03-05T07:20:30Z
          yyyyMMddHHmmssSSS          ; 20250305102030123            ; 2025-03-05T10:20:30.123Z
          yyyy-MM-dd HH:mm:ss.SSS    ; 2025-03-05 10:20:30,5        ; 2025-03-05T10:20:30.500Z
          yyyy-MM-dd'T'HH:mmZZ       ; 2025-03-05T10:20+01:00       ; 2025-03-05T09:20:00Z
          yyyy-MM-dd HH:mm ZZZ       ; 2025-03-05 10:20 Asia/Tokyo  ; 2025-03-05T01:20:00Z
          yyyy-MM-dd[ HH:mm[:ss]][X] ; 2025-03-05 10:20-01          ; 2025-03-05T11:20:00Z
          [yyyy-MM-dd][dd.MM.yyyy]   ; 05.03.2025                   ; 2025-03-05T00:00:00Z
          '['dd.MMM.yyyy']'          ; [05.Mar.2025]                ; 2025-03-05T00:00:00Z
          d MMM ''yy h 'o''clock' a  ; 5 Mar '25 12 o'clock am      ; 2025-03-05T00:00:00Z
          yyyy-MM-dd kk:mm           ; 2025-03-05 24:10             ; 2025-03-05T00:10:00Z
          YYYY-'W'ww-e               ; 2025-W01-1                   ; 2024-12-30T00:00:00Z
          yyyy-MM                    ; 2025-03                      ; 2025-03-01T00:00:00Z
          DDD HH:mm                  ; 366 10:20                    ; 2024-12-31T10:20:00Z
          MMdd HH:mm:ss.SSSSSS       ; 0305 10:20:30.000001         ; 2025-03-05T10:20:30.000001Z
          yyyy年M月d日               ; 2025年3月5日                 ; 2025-03-05T00:00:00Z
          %d/%m/%y-%H|%M|%S@%Z       ; 05/03/25-10|20|30@UTC        ; 2025-03-05T10:20:30Z
          %a %b %e %T %Z %Y          ; Wed Mar  5 10:20:30 EDT 2025 ; 2025-03-05T14:20:30Z
          %FT%T.%L%Z                 ; 2025-03-05T10:20:30.120-0100 ; 2025-03-05T11:20:30.120Z
          %F %T.%f%:z                ; 2025-03-05 10:20:30.12Z      ; 2025-03-05T10:20:30.120Z
          %F %T.%g                   ; 2025-03-05 10:20:30.123      ; 2025-03-05T10:20:30.123Z
          %F%n%T.%n                  ; 2025-03-05 10:20:30.000000001; 2025-03-05T10:20:30.000000001Z
          %D %r                      ; 03/05/25 01:20:30 pm         ; 2025-03-05T13:20:30Z
          %-d %B %Y %l%P             ; 5 March 2025  1pm            ; 2025-03-05T13:00:00Z
          %G-W%V-%u %%               ; 2020-W53-7 %                 ; 2021-01-03T00:00:00Z
          %Y%j                       ; 2025064                      ; 2025-03-05T00:00:00Z
          %s                         ; 86400.5                      ; 1970-01-02T00:00:00.500Z
          %s%L                       ; 1741170030123                ; 2025-03-05T10:20:30.123Z
          @%Q                        ; @1741170030123               ; 2025-03-05T10:20:30.123Z
          epoch-seconds              ; -1.25                        ; 1969-12-31T23:59:58.750Z
          epoch-millis               ; 12.5                         ; 1970-01-01T00:00:00.012500Z
          epoch-seconds              ; 1741170030123                ; it is outside the years 0 to 9999, so check the format's unit
          epoch-millis               ; 9999999999999999999          ; it is outside the years 0 to 9999, so check the format's unit
          UNIX                       ; 1741170030                   ; 2025-03-05T10:20:30Z
          UNIX_MS                    ; -1                           ; 1969-12-31T23:59:59.999Z
          ISO8601                    ; 2025-03-05 10:20:30,1        ; 2025-03-05T10:20:30.100Z
          ISO8601                    ; 1741170030                   ; it does not fit the format 'ISO8601'
          yyyy-MM-dd                 ; 25-03-05                     ; it does not fit the format 'yyyy-MM-dd'
          %Y%m%d                     ; 2025111                      ; it does not fit the format '%Y%m%d'
          dd/MM/yy                   ; 31/02/25                     ; there is no such date
          %G-W%V                     ; 2025-W53                     ; there is no such date
          yyyy-MM-dd HH:mm a         ; 2025-03-05 03:00 PM          ; there is no such time of day
          """)
  void readsByAFormat(String format, String text, String expected) {
    assertThat(instant(parser(format), text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          MM/dd/YY                 | 7  | there is no week; write yy.
          dd/MMM/YYYY:HH:mm:ss Z   | 8  | YYYY is the week-based year, and there is no week; write yyyy
          yyyy-MM-dd hh:mm         | 12 | hh is the hour, on a 12-hour clock
          %F %I:%M                 | 4  | add %p, or write %H
          yyyy-MM-DD               | 9  | DD is the day of the year
          yyyy-mm-dd               | 6  | MM is the month and mm the minute
          yyyy-MM-dd HH:MM:ss      | 15 | MM gives the month a second time
          yyyy-MM-dd HH:mm:SS      | 18 | there is no second, which is ss
          yyyy-MM-dd HH:mm:ss.sss  | 21 | at most 2
          yyyy-MM-dd HH:mm:ss.n    | 21 | for a fraction write S
          yyyy-MM-dd HH:mm hh a    | 18 | hh gives the hour a second time
          yyyy-MM-ddTHH:mm         | 11 | write 'T'
          yyyy-MM-dd'THH:mm        | 11 | never closed
          xxxx-'W'ww-e             | 9  | needs the week-based year
          [dd/MMM/yyyy:HH:mm:ss Z] | 1  | write '[' and ']'
          HH:mm]                   | 6  | closes no optional section
          yyyy-QQ                  | 6  | a quarter
          dd HH:mm                 | 1  | there is no month
          epoch_millis             | 3  | epoch-seconds and epoch-millis
          ""                       | 1  | neither a date nor a time
          %Y %s                    | 4  | stands alone
          %c                       | 1  | spell out
          %Y-%U                    | 4  | %G and %V
          %Y-%i                    | 4  | not supported
          %H:%                     | 4  | %%
          """)
  void refusesABadFormat(String format, int position, String cause) {
    assertThatThrownBy(() -> format(format))
        .isInstanceOf(SpecException.class)
        .hasMessageContainingAll("position " + position + ":", cause)
        .hasMessageEndingWith("\n  " + format + "\n" + " ".repeat(position + 1) + "^");
  }

  @Test
  void refusesWhatIsPastItsLimits() {
    assertThatThrownBy(() -> format("TAI64N")).hasMessageContaining("TAI64N is not supported");
    assertThatThrownBy(() -> format("[".repeat(17) + "yyyy")).hasMessageContaining("16 deep");
    assertThatThrownBy(() -> format("-".repeat(1001))).hasMessageContaining("longer than 1000");
  }

  @Test
  void theFirstFormatThatFitsWins() {
    TimeParser parser = parser("MM/dd/yyyy", "dd/MM/yyyy", "epoch-seconds", "auto");
    assertThat(instant(parser, "03/04/2025")).isEqualTo("2025-03-04T00:00:00Z");
    assertThat(instant(parser, "13/04/2025")).isEqualTo("2025-04-13T00:00:00Z");
    assertThat(instant(parser, "1741170030123")).isEqualTo("2025-03-05T10:20:30.123Z");
    assertThat(instant(parser, "13/13/2025")).isEqualTo("there is no such date");
    assertThat(instant(parser, "soon")).contains("'MM/dd/yyyy' or 'dd/MM/yyyy'");
  }

  @Test
  void checksThatAFormatCanFillItsColumn() {
    format("HH:mm", "auto", "%s").checkFills(Target.TIME);
    format("MMM d", "auto", "%s").checkFills(Target.INSTANT);
    assertThatThrownBy(() -> format("yyyyMMdd", "HH:mm").checkFills(Target.DATE))
        .hasMessage("The time format 'HH:mm' has no date, so it cannot fill a DATE.");
    assertThatThrownBy(() -> format("%F").checkFills(Target.TIME))
        .hasMessage("The time format '%F' has no time of day, so it cannot fill a TIME.");
  }

  @ParameterizedTest
  @CsvSource({
    "en-GB, 5 Sep 2025, 09",
    "en-US, 5 Sept. 2025, 09",
    "de, 5 MÄRZ 2025, 03",
    "de, 5 Mär 2025, 03",
    "de, 5 Mrz 2025, 03",
    "de, 5 Oct 2025, 10",
    "fr, 5 févr. 2025, 02",
    "fr, 5 Fév 2025, 02",
    "fr, 5 juil 2025, 07",
    "es, 5 mar 2025, 03",
    "fi, 5 Mar 2025, 03",
    "ru, 5 МАЯ 2025, 05",
    "tr, 5 NİSAN 2025, 04",
  })
  void readsMonthsInTheLocale(String language, String text, String month) {
    for (String format : List.of("d MMM yyyy", "%d %B %Y", "auto")) {
      TimeFormat local =
          TimeFormat.of(List.of(format), ZoneOffset.UTC, Locale.forLanguageTag(language));
      assertThat(instant(local.newParser(), text)).isEqualTo("2025-" + month + "-05T00:00:00Z");
    }
  }

  @Test
  void ignoresTheDefaultsOfTheJvm() {
    Locale locale = Locale.getDefault();
    TimeZone zone = TimeZone.getDefault();
    try {
      Locale.setDefault(Locale.forLanguageTag("tr"));
      TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));
      assertThat(instant(parser("UNIX", "EEE d MMMM yyyy"), "FRI 4 APRIL 2025"))
          .isEqualTo("2025-04-04T00:00:00Z");
    } finally {
      Locale.setDefault(locale);
      TimeZone.setDefault(zone);
    }
  }

  @Test
  void survivesSerialization() throws Exception {
    TimeFormat format =
        TimeFormat.of(List.of("d MMM yyyy"), ZoneId.of("Europe/Berlin"), Locale.GERMAN);
    TimeFormat copy = InstantiationUtil.clone(format);
    assertThat(copy).isEqualTo(format).isNotEqualTo(format("d MMM yyyy"));
    assertThat(instant(copy.newParser(), "5 Mai 2025")).isEqualTo("2025-05-04T22:00:00Z");
  }
}
