package io.github.flinkgrok.breaker;

import static io.github.flinkgrok.config.BreakerSpecs.spec;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.event.WantedFields;
import java.util.Set;
import java.util.stream.Stream;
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
        "sep=;\r\na;b\r\n1;2",
        "sep=^\n\na^b\n1^2",
        " , \n\"a\", \"b\"\n\"1\" , \"2\"\n , \n",
        "\"a\"\t\"b\"\n1\t2",
        "\"a\", b\n\uFEFF\"a\", b\n1,2"
      })
  void filesAsPeopleSaveThemGiveTheSameRows(String file) {
    assertThat(Output.of(file, CSV).fields()).containsExactly("a=1 b=2");
  }

  private static Output read(String file, String columns, String... options) {
    String[] all = Stream.concat(Stream.of(CSV), Stream.of(options)).toArray(String[]::new);
    WantedFields wanted = new WantedFields(Set.of(columns.split(" ")), null);
    return Output.of(file.getBytes(UTF_8), spec(all).forFields(wanted));
  }

  @Test
  void theHeaderIsTheFirstRowThatNamesADeclaredColumn() {
    Output output = read("\nReport,\r\n,\r\n\"# May, 2025\"\r\nA;b, c, d\r\n1;2,5", "a x");
    assertThat(output.fields())
        .containsExactly("malformed!Report,", "malformed!\"# May, 2025\"", "A=1 b, c, d=2,5");
    assertThat(output.firstError()).contains("a title above the header 'A;b, c, d'");
    assertThat(output.lines()).containsExactly(2L, 4L, 6L);
    assertThat(output.offsets()).containsExactly(1L, 13L, 39L);
  }

  @Test
  void aDeclaredColumnAloneIsAFileOfOneColumn() {
    assertThat(read("cmd\nls | wc\n\ncat x; sort\n\"a,\nb\"\n2, 3", "cmd").fields())
        .containsExactly("cmd=ls | wc", "cmd=cat x; sort", "cmd=a,\nb", "malformed!2, 3");
    assertThat(read("id,\n1,\n2,x", "id").fields())
        .containsExactly("id=1 field_1=", "id=2 field_1=x");
  }

  @Test
  void ifNoneOfTwentyLinesNamesADeclaredColumnTheFirstIsTheHeader() {
    assertThat(read("a;b\n" + "1;2\n".repeat(30) + "x;3", "x").fields())
        .hasSize(31)
        .startsWith("a=1 b=2")
        .endsWith("a=x b=3");
    assertThat(read("a\n123\n456\n789", "x", "max-event-bytes=8").fields())
        .containsExactly("a=123", "a=456", "a=789");
  }

  @Test
  void withoutDeclaredColumnsTheFirstRowIsTheHeader() {
    assertThat(Output.of("a\n1\n\n\"x,y\"\n\"2\n3\"\n4", CSV).fields())
        .containsExactly("a=1", "a=x,y", "a=2\n3", "a=4");
    assertThat(Output.of("id,\n1,\n2,", CSV).fields())
        .containsExactly("id=1 field_1=", "id=2 field_1=");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Report\na;b\n1;2", "Report,\na,b\n1,2", "cmd\nls | wc\ncat x | sort"})
  void aFirstRowThatMayBeATitleNamesTheOptionAndSwallowsNoRow(String file) {
    assertThat(Output.of(file, CSV).each(Output.Item::error))
        .hasSize(2)
        .allSatisfy(error -> assertThat(error).contains("malformed", "grok.breaker.delimiter"));
  }

  @Test
  void aKnownDelimiterSettlesThatDoubt() {
    assertThat(Output.of("Report;\nMay\na;b\n1;2", CSV, "breaker.delimiter=;").fields())
        .containsExactly("malformed!Report;", "malformed!May", "a=1 b=2");
    assertThat(Output.of("cmd\nls | wc\ncat x | sort", CSV, "breaker.delimiter=,").fields())
        .containsExactly("cmd=ls | wc", "cmd=cat x | sort");
    assertThat(Output.of("id,\n1,", CSV, "breaker.delimiter=,").fields())
        .containsExactly("id=1 field_1=");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Report\na;b\nNorth\n1;2",
        "sep=;\nReport\na;b\n---\n1;2",
        "Report\na,b\n# comment\n1,2",
        "Report\nMay, 2025\na;b\n1;2",
        "Sales, May\t\t\nof 2025\na\tb\n1\t2"
      })
  void oddLinesAroundTheHeaderAreTheOnlyRejects(String file) {
    assertThat(read(file, "a b").fields())
        .hasSize(3)
        .filteredOn(each -> !each.startsWith("malformed!"))
        .containsExactly("a=1 b=2");
  }

  @Test
  void aHeaderUnderATitleNeedsNoRowsAndMaySpanLines() {
    assertThat(read("Report\n\na;b\n", "a").fields()).containsExactly("malformed!Report");
    assertThat(read("Report\na;\"b\nc\"\n1;2", "a").fields())
        .containsExactly("malformed!Report", "a=1 b\nc=2");
  }

  @Test
  void aSpaceAfterEachDelimiterOfTheHeaderBelongsToTheDelimiter() {
    assertThat(Output.of("a, \"b\", c,\n1,  2,3,\n4, \" 5\", ,", CSV).fields())
        .containsExactly("a=1 b= 2 c=3 field_3=", "a=4 b= 5 c= field_3=");
    assertThat(Output.of("a, b,c\n1, 2, 3", CSV).fields()).containsExactly("a=1 b= 2 c= 3");
  }

  @Test
  void aDeclaredDelimiterIsTheOnlyOne() {
    assertThat(Output.of("sep=;\nname\nSmith, John\nDoe, Jane", CSV).fields())
        .containsExactly("name=Smith, John", "name=Doe, Jane");
    assertThat(Output.of("sep=;\nReport, May\na;b\n1;2", CSV).fields())
        .containsExactly("malformed!Report, May", "a=1 b=2");
  }

  @Test
  void aTrailingTabIsNotTakenForTheDelimiter() {
    assertThat(Output.of("a,b\t\n1,2\t", CSV).fields()).containsExactly("a=1 b=2\t");
  }

  @Test
  void aCommaInANameIsNotTakenForTheDelimiter() {
    assertThat(Output.of("id;price, net\n1;2,5", CSV).fields())
        .containsExactly("id=1 price, net=2,5");
    assertThat(Output.of("sep=;\nid;x, y, z\n1;2", CSV).fields()).containsExactly("id=1 x, y, z=2");
    assertThat(Output.of("5\" disk;\"x,y,z\"\n1;2", CSV).fields())
        .containsExactly("5\" disk=1 x,y,z=2");
  }

  @Test
  void spacesAroundQuotesAreNotPartOfTheValue() {
    assertThat(Output.of("a, b, c\n 1, \"x,\n\"\"y\"\"\" , \"\"\"\"", CSV).fields())
        .containsExactly("a= 1 b=x,\n\"y\" c=\"");
  }

  @Test
  void anEscapedLineEndStaysInItsValue() {
    assertThat(Output.of("a,b\nx\\\ny,1\n2,z\\\\\n3,\\", CSV, "breaker.escape-char=\\").fields())
        .containsExactly("a=x\ny b=1", "a=2 b=z\\", "malformed!3,\\");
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
