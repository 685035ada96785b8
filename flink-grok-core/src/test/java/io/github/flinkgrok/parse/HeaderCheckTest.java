package io.github.flinkgrok.parse;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeaderCheckTest {
  private static final String CSV = "breaker=csv";
  private static final String COLUMNS = "id INT, note STRING";
  private static final String OTHER_FILE = "x,y\n1,2";
  private static final String MISFIT =
      "no-match: the header 'x, y' has none of the columns 'id, note'";

  @Test
  void everyRowUnderAHeaderWithoutAnyColumnIsARejectThatNamesBoth() {
    assertThat(Table.of(COLUMNS, CSV).rows("x,y", "3,b", "1,a")).containsExactly(MISFIT, MISFIT);
    assertThat(Table.of(COLUMNS, CSV, "breaker.column-names=x,y").row("1,a")).isEqualTo(MISFIT);
  }

  @Test
  void oneColumnInAnyLetterCaseIsEnough() {
    assertThat(Table.of(COLUMNS, CSV).row("x,ID\n1,2")).isEqualTo("2|NULL");
    assertThat(Table.of(COLUMNS, CSV, "fields.note.source=y").row(OTHER_FILE)).isEqualTo("NULL|2");
    assertThat(
            Table.of("id INT, _time TIMESTAMP_LTZ(0)", CSV, "breaker.time-field=y")
                .row("x,y\n1,1741170030"))
        .isEqualTo("NULL|2025-03-05T10:20:30Z");
  }

  @Test
  void eachHeaderOfAFileIsJudgedByItsNamesAndNotByARowsValues() {
    assertThat(
            Table.of(COLUMNS, "breaker=header")
                .rows("#Fields: x id", "1 -", "#Fields: x y", "1 2", "#Fields: id", "3"))
        .containsExactly("NULL|NULL", MISFIT, "3|NULL");
  }

  @Test
  void aJsonEventMayLackEveryColumn() {
    assertThat(Table.of(COLUMNS, "breaker=json").row("{\"x\":1}")).isEqualTo("NULL|NULL");
  }

  @Test
  void aRowThatKeepsItsTextOrItsFieldsIsNoReject() {
    assertThat(Table.of("id INT, _raw STRING", CSV).row(OTHER_FILE)).isEqualTo("NULL|1,2");
    assertThat(Table.of(COLUMNS, CSV, "fields.note.source=_raw").row(OTHER_FILE))
        .isEqualTo("NULL|1,2");
    assertThat(Table.of(COLUMNS, CSV, "pattern=,%{INT:id}").row(OTHER_FILE)).isEqualTo("2|NULL");
    String withFields = COLUMNS + ", _fields MAP<STRING, STRING>";
    assertThat(Table.of(withFields, CSV).row(OTHER_FILE)).isEqualTo("NULL|NULL|{x=1, y=2}");
    assertThat(Table.of(withFields, CSV, "map-fields=z*").row(OTHER_FILE)).isEqualTo(MISFIT);
    assertThat(Table.of("_offset BIGINT", CSV).row(OTHER_FILE)).isEqualTo("4");
  }

  @Test
  void defaultsDoNotHideTheCause() {
    assertThat(
            Table.of(COLUMNS, CSV, "fields.id.default=0", "fields.note.default=").row(OTHER_FILE))
        .isEqualTo(MISFIT);
    assertThat(Table.of(COLUMNS, CSV, "fields.id.required=true").row(OTHER_FILE)).isEqualTo(MISFIT);
  }

  @Test
  void aRulesFieldsAreNotTheHeadersToName(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("breakers.yml");
    Files.writeString(file, "set:\n  rules: [{type: csv, fields: [{name: team, value: '7'}]}]");
    String rules = "breaker.rules-path=" + file;

    assertThat(Table.of(COLUMNS + ", team INT", rules).row(OTHER_FILE)).isEqualTo(MISFIT);
    assertThat(Table.of("team INT", rules).row(OTHER_FILE)).isEqualTo("7");
  }

  @Test
  void theQueryChangesNothing() {
    assertThat(Table.of(COLUMNS, CSV).project().row(OTHER_FILE)).isEqualTo(MISFIT);
    assertThat(Table.of(COLUMNS, CSV).project(1).row("x,id\n1,2")).isEqualTo("NULL");
    assertThat(Table.of("id INT, _raw STRING", CSV).project(0).row(OTHER_FILE)).isEqualTo("NULL");
  }
}
