package io.github.flinkgrok.config;

import static io.github.flinkgrok.parse.Table.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.parse.Table;
import io.github.flinkgrok.parse.plan.Binding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnListTest {
  @ParameterizedTest
  @ValueSource(strings = {"ARRAY<", "ROW(a ", "ROW<it's ", "ROW<`>` ", "ROW<a INT '>', b "})
  void deepNestingIsRefused(String level) {
    assertRefused(() -> ColumnList.parse("a " + level.repeat(20_000)), "more than 50 deep");
  }

  @Test
  void theDeepestTypeIsFilled() {
    String deepest = "a ROW<".repeat(50) + "a INT" + ">".repeat(50);
    Table table = Table.of(Binding.declared(ColumnList.parse(deepest)), "breaker=json");

    assertThat(table.row("{\"a\":".repeat(51) + "7" + "}".repeat(51)))
        .isEqualTo("(".repeat(50) + "7" + ")".repeat(50));
    assertRefused(() -> ColumnList.parse("a ROW<" + deepest + ">"), "more than 50 deep");
  }

  @Test
  void bracketsInNamesAndCommentsAreText() {
    String brackets = "<(".repeat(60);
    assertThat(ColumnList.parse("`%1$s` INT '%1$s'".formatted(brackets)).getFieldNames())
        .containsExactly(brackets);
  }
}
