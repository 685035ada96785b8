package io.github.flinkgrok.parse.parsers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class CsvRowParserTest {
  private static final List<String> NAMES = List.of("a", "b", "a");
  private static final CsvSettings CSV = Parsed.csv(NAMES, ",");

  @Test
  void namesTheValuesOfARow() {
    assertThat(Parsed.of(CSV, "1,\"x,\n\"\"y\"\"\","))
        .containsExactly("a=1", "b=x,\n\"y\"", "a[1]=");
    assertThat(Parsed.of(Parsed.csv(NAMES, "tab"), "1,2\t\t3"))
        .containsExactly("a=1,2", "b=", "a[1]=3");
  }

  @Test
  void anotherNumberOfValuesIsAMissAndABrokenQuoteIsMalformed() {
    assertThat(Parsed.of(CSV, "plain"))
        .containsExactly("MISS: the number of CSV values is 1, not 3");
    assertThat(Parsed.of(CSV, "1,2,3,4")).singleElement().asString().startsWith("MISS");
    assertThat(Parsed.of(CSV, "1,2,\"3")).singleElement().asString().startsWith("MALFORMED");
    assertThat(Parsed.of(CSV, "1,\"2\"x,3")).singleElement().asString().startsWith("MALFORMED");
  }

  @Test
  void withAnyLengthFurtherValuesAreNamedByPosition() {
    CsvSettings loose = new CsvSettings(List.of("a", "b"), ' ', '\'', '\\', true);
    assertThat(Parsed.of(loose, "1")).containsExactly("a=1");
    assertThat(Parsed.of(loose, "'x \\'y'  3")).containsExactly("a=x 'y", "b=", "column3=3");
    assertThat(Parsed.of(loose, "0 ".repeat(299) + "z")).hasSize(300).endsWith("column300=z");
    assertThat(List.of("b", "column9", "c").stream().filter(loose::maySet))
        .containsExactly("b", "column9");
  }

  @Test
  void refusesSettingsThatCannotWork() {
    assertThatThrownBy(() -> Parsed.csv(List.of(), ",")).hasMessageContaining("names");
    assertThatThrownBy(() -> Parsed.csv(NAMES, "||")).hasMessageContaining("'||'");
    assertThatThrownBy(() -> Parsed.csv(NAMES, "\"")).hasMessageContaining("quote");
  }
}
