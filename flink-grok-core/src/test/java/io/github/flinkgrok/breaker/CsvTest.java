package io.github.flinkgrok.breaker;

import static io.github.flinkgrok.config.BreakerSpecs.spec;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
  private static final String CSV = "breaker=csv";

  @Test
  void quotedValuesHoldDelimitersQuotesAndLineEnds() {
    Output output =
        Output.of("id,note\r\n1,\"two\r\n\r\nlines, \"\"é\"\"\"\r\n2,5\" disk\r\n3,\"\"\n", CSV);
    assertThat(output.fields())
        .containsExactly("id=1 note=two\n\nlines, \"é\"", "id=2 note=5\" disk", "id=3 note=");
    assertThat(output.texts().get(0)).isEqualTo("1,\"two\n\nlines, \"\"é\"\"\"");
    assertThat(output.offsets()).containsExactly(9L, 35L, 46L);
    assertThat(output.lines()).containsExactly(2L, 5L, 6L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFa,b\r\n1,2\r\n",
        "\n\na, b\n,\n1,2\n\n,\n",
        "a;b\n1;2",
        "\"a\"\t\"b\"\n1\t2",
        "\"a\", b\n\uFEFF\"a\", b\n1,2"
      })
  void filesAsPeopleSaveThemGiveTheSameRows(String file) {
    assertThat(Output.of(file, CSV).fields()).containsExactly("a=1 b=2");
  }

  @Test
  void aTitleAboveTheHeaderIsNamed() {
    assertThat(Output.of("Report,\na,b\n1,2", CSV).fields())
        .containsExactly("malformed!Report,", "a=1 b=2");
    assertThat(Output.of("Report\na,b\n1,2", CSV).firstError())
        .contains("2 values, but the header 'Report' names 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"größe,b", "\"a\"x,b", "a_long_name,b"})
  void noRowTakesThePlaceOfAnUnreadableHeader(String header) {
    byte[] file = (header + "\n1,2\n3,4").getBytes(ISO_8859_1);
    assertThat(Output.of(file, spec(CSV, "max-event-bytes=10")).fields())
        .endsWith("malformed!1,2", "malformed!3,4");
  }

  @Test
  void badRowsAreRejectedAndReadingGoesOn() {
    assertThat(Output.of("a,b\n1\n1,2,3\n\"x\"y,2\n4,5\n6,\"open\n7,8\n", CSV).fields())
        .containsExactly(
            "malformed!1",
            "malformed!1,2,3",
            "malformed!\"x\"y,2",
            "a=4 b=5",
            "malformed!6,\"open\n7,8");
  }

  @Test
  void theCharactersAndNamesCanBeSet() {
    Output output =
        Output.of(
            "'it\\'s\n'\tb\\\tc\n'x'\t\n",
            CSV,
            "breaker.delimiter=tab",
            "breaker.quote-char='",
            "breaker.escape-char=\\",
            "breaker.column-names=p, q");
    assertThat(output.fields()).containsExactly("p=it's\n q=b\tc", "p=x q=");
  }

  @Test
  void aLongRowIsCutAndTheNextIsRead() {
    assertThat(Output.of("a,b\n1,\"0123456\n89\"\n2,3", CSV, "max-event-bytes=8").fields())
        .containsExactly("too-long!1,\"01234", "too-long!56\n89\"", "a=2 b=3");
  }
}
