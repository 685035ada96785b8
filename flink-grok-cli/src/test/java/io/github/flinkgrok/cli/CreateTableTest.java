package io.github.flinkgrok.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkgrok.convert.ddl.CreateTable;
import io.github.flinkgrok.event.SpecException;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.ObjectPath;
import org.junit.jupiter.api.Test;

class CreateTableTest {
  @Test
  void flinkReadsBackEveryNameAndValue() throws Exception {
    String plain = "it's \\d+ `x`; -- é";
    String withControls = plain + "\t\n\u001b[0m";
    String sql =
        new CreateTable("a`b")
            .comment("one\nDROP TABLE two;")
            .column("time", "TIMESTAMP(3)")
            .column("x` INT, `y", "STRING")
            .watermark("time", 5)
            .option("plain", plain)
            .option("controls", withControls)
            .sql();

    TableEnvironment flink = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
    flink.executeSql(sql);
    CatalogBaseTable table =
        flink
            .getCatalog(flink.getCurrentCatalog())
            .orElseThrow()
            .getTable(new ObjectPath(flink.getCurrentDatabase(), "a`b"));

    assertThat(sql).doesNotContain("\t", "\u001b");
    assertThat(table.getOptions())
        .containsEntry("plain", plain)
        .containsEntry("controls", withControls);
    assertThat(table.getUnresolvedSchema().getColumns())
        .extracting(column -> column.getName())
        .containsExactly("time", "x` INT, `y");
    assertThat(table.getUnresolvedSchema().getWatermarkSpecs()).hasSize(1);
  }

  @Test
  void refusesANameWithAControlCharacter() {
    assertThatThrownBy(() -> CreateTable.identifier("a\nb"))
        .isInstanceOf(SpecException.class)
        .hasMessageContaining("'a\\nb'");
  }
}
