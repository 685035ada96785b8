package io.github.flinkgrok.parse;

import static io.github.flinkgrok.parse.Table.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversionTest {
  private static final String BAD = "bad-value";

  private static Table column(String type, String... options) {
    return Table.of(
        "v " + type,
        Stream.concat(Stream.of("regex=^<(?<v>.*)>$"), Stream.of(options)).toArray(String[]::new));
  }

  private static String convert(Table table, String text) {
    String row = table.row("<" + text + ">");
    return row.startsWith(BAD) ? BAD : row;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          DOUBLE; ,; ; -12,5; -12.5
          DOUBLE; ,; ; ,5e1; 5.0
          DOUBLE; ,; ; 1.5; bad-value
          DOUBLE; ,; ; 1,5,5; bad-value
          DOUBLE; ,; .; 1.300,25; 1300.25
          DOUBLE; ,; .; 1300,25; 1300.25
          DOUBLE; ,; .; 1.5; bad-value
          DOUBLE; ,; .; 0.300; bad-value
          DOUBLE; ,; .; 1300.250; bad-value
          DOUBLE; ,; .; 1,300.250; bad-value
          DOUBLE; ,; .; .300; bad-value
          DOUBLE; ,; .; 1.300.; bad-value
          DECIMAL(30, 2); .; ,; 12,345,678,901,234,567,890.5; 12345678901234567890.50
          INT; ,; .; -1.234.567; -1234567
          INT; ,; .; 12,5; bad-value
          INT; .; '; 1'234; 1234
          INT; ,; " "; 1 234\u202F567; 1234567
          STRING; ,; .; 1.300,25; 1.300,25
          """)
  void numbersMayHaveOtherMarks(
      String type, String decimal, String thousands, String text, String expected) {
    Table table =
        thousands == null
            ? column(type, "decimal-mark=" + decimal)
            : column(type, "decimal-mark=" + decimal, "thousands-mark=" + thousands);
    assertThat(convert(table, text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          STRING; ' a '; ' a '
          STRING; ''; ''
          VARCHAR(3); Zoë; Zoë
          VARCHAR(3); Zoey; bad-value
          CHAR(3); a; a
          CHAR(1); ab; bad-value
          BYTES; ' é'; [32, -61, -87]
          BYTES; ''; NULL
          VARBINARY(1); é; bad-value
          INT; ''; NULL
          INT; '  '; NULL
          INT; ' 7 '; 7
          INT; +007; 7
          INT; 12.9; bad-value
          INT; 1.000; bad-value
          INT; 1e3; bad-value
          INT; 0x10; bad-value
          INT; -; bad-value
          INT; ٣; bad-value
          INT; 5000000000; bad-value
          TINYINT; -128; -128
          TINYINT; 128; bad-value
          SMALLINT; 32767; 32767
          SMALLINT; -32769; bad-value
          BIGINT; -9223372036854775808; -9223372036854775808
          BIGINT; 9223372036854775807; 9223372036854775807
          BIGINT; 9223372036854775808; bad-value
          BIGINT; -9223372036854775809; bad-value
          BIGINT; 18446744073709551617; bad-value
          BOOLEAN; TRUE; true
          BOOLEAN; F; false
          BOOLEAN; 1; true
          BOOLEAN; off; false
          BOOLEAN; 2; bad-value
          DOUBLE; .5; 0.5
          DOUBLE; 5.; 5.0
          DOUBLE; -0; -0.0
          DOUBLE; 0e999999999999999999999; 0.0
          DOUBLE; 1e999; bad-value
          DOUBLE; 1e-999; bad-value
          DOUBLE; NaN; bad-value
          DOUBLE; 1d; bad-value
          DOUBLE; 1,5; bad-value
          DOUBLE; 1e; bad-value
          DOUBLE; 1.2.3; bad-value
          DOUBLE; .; bad-value
          FLOAT; 1e39; bad-value
          DECIMAL(5, 2); 123.4500; 123.45
          DECIMAL(5, 2); 1.234; bad-value
          DECIMAL(5, 2); 1234; bad-value
          DECIMAL(2, 2); 0; 0.00
          DECIMAL(38, 2); 1e999999999999; bad-value
          DECIMAL(38, 2); 1e-999999999999; bad-value
          DATE; 2025-03-05; 2025-03-05
          DATE; 2025-02-31; bad-value
          DATE; 2025-03-05T00:30:00+02:00; 2025-03-04
          TIME(3); 10:20:30.456789; 10:20:30.456
          TIME; 10:20:30.9; 10:20:30
          TIMESTAMP(6); 2025-03-05 10:20:30.123456789; 2025-03-05T10:20:30.123456
          TIMESTAMP(3); 2025-03-05T10:20:30+02:00; 2025-03-05T08:20:30
          TIMESTAMP(1); 1969-12-31 23:59:59.99; 1969-12-31T23:59:59.900
          TIMESTAMP_LTZ(9); 1741170030123456789; 2025-03-05T10:20:30.123456789Z
          TIMESTAMP_LTZ(3); 05/Mar/2025:10:20:30 -0100; 2025-03-05T11:20:30Z
          INTERVAL DAY TO SECOND(3); 01:30:00.25; 5400250
          INTERVAL DAY TO SECOND(3); -1 02:00:00; -93600000
          INTERVAL DAY TO SECOND(3); 1 day 02:00:00; 93600000
          INTERVAL DAY TO SECOND(3); P1DT1M0.5S; 86460500
          INTERVAL DAY TO SECOND(3); 1h30m; 5400000
          INTERVAL DAY TO SECOND(3); 1500µs; 1
          INTERVAL DAY TO SECOND(3); P1M; bad-value
          INTERVAL DAY TO SECOND(3); 01:75:00; bad-value
          INTERVAL DAY TO SECOND(3); 90; bad-value
          INTERVAL DAY TO SECOND(3); 99999999999999999999d; bad-value
          INTERVAL SECOND(3); 1.5; 1500
          INTERVAL YEAR TO MONTH; 1-2; 14
          INTERVAL YEAR TO MONTH; P1Y2M; 14
          INTERVAL YEAR TO MONTH; P3M; 3
          INTERVAL YEAR TO MONTH; -2 years; -24
          INTERVAL YEAR TO MONTH; 0.5 months; bad-value
          INTERVAL MONTH; 7; 7
          """)
  void convertsStrictly(String type, String text, String expected) {
    assertThat(convert(column(type), text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          uuid; STRING; 123E4567E89B12D3A456426614174000; 123e4567-e89b-12d3-a456-426614174000
          uuid; CHAR(36); 123e4567-E89B-12d3-a456-426614174000; 123e4567-e89b-12d3-a456-426614174000
          uuid; STRING; 123e4567-e89b-12d3-a456-42661417400g; bad-value
          uuid; STRING; 123e4567e-89b-12d3-a456-426614174000; bad-value
          uuid; STRING; ''; NULL
          json; STRING; {"a": [1, "é"]}; {"a": [1, "é"]}
          json; STRING; 1; 1
          json; STRING; {"a":; bad-value
          json; STRING; "open; bad-value
          json; STRING; {} {}; bad-value
          uint8; SMALLINT; 0255; 255
          uint8; SMALLINT; 256; bad-value
          uint16; INT; -1; bad-value
          uint16; INT; +; bad-value
          uint32; BIGINT; 4294967295; 4294967295
          uint64; DECIMAL(20); 18446744073709551615; 18446744073709551615
          uint64; DECIMAL(20); 18446744073709551616; bad-value
          """)
  void checksValuesThatFlinkHasNoTypeFor(String check, String type, String text, String expected) {
    assertThat(convert(column(type, "fields.v.check=" + check), text)).isEqualTo(expected);
  }

  @Test
  void refusesACheckThatTheTypeCannotHold() {
    assertRefused(() -> column("INT", "fields.v.check=uint32"), "'v'", "BIGINT");
    assertRefused(() -> column("INT", "fields.v.check=uuid"), "'v'", "STRING");
  }

  @Test
  void refusesTypesThatTextCannotFill() {
    for (String type : List.of("MAP<STRING, INT>", "ARRAY<ARRAY<INT>>", "ARRAY<ROW<a INT>>")) {
      assertRefused(() -> column(type), "Column 'v'", "cannot be converted");
    }
  }

  @Test
  void namesTheColumnTheValueAndTheCause() {
    assertThat(column("INT").row("<12.9>"))
        .isEqualTo("bad-value: column 'v' (INT) cannot take '12.9': it is not a whole number");
    assertThat(column("DATE").row("<03/04/2025>")).startsWith(BAD).contains("format");
    assertThat(column("TIMESTAMP_LTZ").row("<2025-03-05 10:00:00 CST>"))
        .startsWith(BAD)
        .contains("timezone");
  }

  @Test
  void readsNumbersOfAMillionDigits() {
    String zeros = "0".repeat(1_000_000);
    assertThat(convert(column("DECIMAL(38, 2)"), "1." + zeros)).isEqualTo("1.00");
    assertThat(convert(column("DECIMAL(38, 2)"), "1" + zeros + "1")).isEqualTo(BAD);
    assertThat(convert(column("DOUBLE"), "1." + zeros + "1")).isEqualTo("1.0");
    assertThat(convert(column("INT"), zeros + "1")).isEqualTo("1");
    assertThat(convert(column("INTERVAL SECOND"), "1" + zeros)).isEqualTo(BAD);
  }

  @Test
  void agreesWithTheJdkOnRandomNumbers() {
    agrees("BIGINT", text -> String.valueOf(new BigInteger(text).longValueExact()));
    agrees("INT", text -> String.valueOf(new BigInteger(text).intValueExact()));
    agrees("DOUBLE", text -> finite(Double.valueOf(text), text));
    agrees("FLOAT", text -> finite(Float.valueOf(text), text));
    agrees("DECIMAL(18, 6)", text -> decimal(text, 18, 6));
    agrees("DECIMAL(38, 12)", text -> decimal(text, 38, 12));
  }

  private static void agrees(String type, UnaryOperator<String> oracle) {
    Random random = new Random(1);
    List<String> texts = Stream.generate(() -> number(random)).limit(20_000).toList();
    List<String> rows =
        column(type).rows(texts.stream().map(text -> "<" + text + ">").toArray(String[]::new));
    for (int i = 0; i < texts.size(); i++) {
      String expected;
      try {
        expected = oracle.apply(texts.get(i));
      } catch (ArithmeticException | NumberFormatException e) {
        expected = BAD;
      }
      String row = rows.get(i);
      assertThat(row.startsWith(BAD) ? BAD : row)
          .as("%s as %s", texts.get(i), type)
          .isEqualTo(expected);
    }
  }

  private static String finite(Number value, String text) {
    boolean falseZero = value.doubleValue() == 0 && new BigDecimal(text).signum() != 0;
    return falseZero || Double.isInfinite(value.doubleValue()) ? BAD : value.toString();
  }

  private static String decimal(String text, int precision, int scale) {
    BigDecimal value = new BigDecimal(text).setScale(scale);
    return value.precision() > precision ? BAD : value.toPlainString();
  }

  private static String number(Random random) {
    return List.of("", "", "-", "+").get(random.nextInt(4))
        + digits(random)
        + (random.nextBoolean() ? "." + digits(random) : "")
        + (random.nextInt(4) == 0 ? "e" + (random.nextInt(100) - 50) : "");
  }

  private static String digits(Random random) {
    StringBuilder digits = new StringBuilder();
    for (int i = random.nextInt(random.nextBoolean() ? 5 : 22); i >= 0; i--) {
      digits.append(random.nextInt(3) == 0 ? 0 : random.nextInt(10));
    }
    return digits.toString();
  }
}
