package io.github.flinkgrok.config;

import static io.github.flinkgrok.parse.Table.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.parse.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnusedOptionsTest {
  private static final String JSON = "breaker=json";

  @ParameterizedTest
  @CsvSource({
    "time.format, epoch-millis, grok.fields.<column>.format",
    "time.format.2, epoch-millis, grok.fields.<column>.format.2",
    "time.source, t, grok.fields.<column>.source",
    "time.anchor, at, remove",
    "time.scan-bytes, 9, remove",
    "time.earliest, -1d, remove",
    "time.latest, +1d, remove",
    "breaker.time-field, t, remove"
  })
  void anOptionOfTheEventsTimeNeedsItsColumn(String key, String value, String wayOut) {
    String option = key + "=" + value;
    assertRefused(() -> Table.of("t DATE", JSON, option), key, "Declare _time", wayOut);
    assertRefused(() -> Table.derived(JSON, option), key);
    assertThat(Table.of("n INT, _time TIMESTAMP_LTZ(3)", JSON, option).project(0).row("{\"n\":1}"))
        .isEqualTo("1");
  }

  @Test
  void aBreakerMayUseThemItself() {
    assertThat(
            Table.derived("breaker=timestamp", "time.format=yyyy_MM_dd")
                .rows("2025_03_05 a", "b", "2025_03_06 c"))
        .containsExactly("2025_03_05 a\nb", "2025_03_06 c");
    assertRefused(() -> Table.derived("breaker=timestamp", "time.latest=+1d"), "time.latest");
    assertThat(
            Table.derived("breaker=json-array", "breaker.extract-all=false", "breaker.time-field=t")
                .row("[{\"t\":1,\"n\":2}]"))
        .isEqualTo("{t=1}");
  }

  @Test
  void mapFieldsNeedsDerivedColumnsOrTheMapOfFields() {
    assertRefused(() -> Table.of("a INT", JSON, "map-fields=a"), "map-fields", "_fields MAP");
    assertRefused(() -> Table.derived("map-fields=a"), "map-fields");
    assertThat(Table.derived(JSON, "map-fields=a").row("{\"a\":1,\"b\":2}")).isEqualTo("{a=1}");
  }
}
