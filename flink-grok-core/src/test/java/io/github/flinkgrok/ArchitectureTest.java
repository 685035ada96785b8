package io.github.flinkgrok;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** Each may use only those before it. */
  private static final List<String> LAYERS =
      List.of(
          "event",
          "regex",
          "grok",
          "time",
          "decode",
          "breaker",
          "parse",
          "config",
          "row",
          "files",
          "datastream");

  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.github.flinkgrok");

  /** Its stability annotations do not count. */
  private static final DescribedPredicate<JavaClass> FLINK =
      resideInAPackage("org.apache.flink..")
          .and(not(resideInAPackage("org.apache.flink.annotation")));

  @Test
  void thePackagesWithinALayerHaveNoCycles() {
    for (String layer : List.of("breaker", "parse", "files", "datastream")) {
      slices()
          .matching("io.github.flinkgrok." + layer + ".(*)..")
          .should()
          .beFreeOfCycles()
          .allowEmptyShould(true)
          .check(SOURCE);
    }
  }

  @Test
  void everyClassIsInALayer() {
    classes().should().resideInAnyPackage(layers(0, LAYERS.size())).check(SOURCE);
  }

  @Test
  void noLayerUsesALaterOne() {
    for (int layer = 1; layer < LAYERS.size(); layer++) {
      noClasses()
          .that()
          .resideInAnyPackage(layers(0, layer))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(layers(layer, LAYERS.size()))
          .check(SOURCE);
    }
  }

  @Test
  void theLayersBeforeParseKnowNoFlink() {
    noClasses()
        .that()
        .resideInAnyPackage(layers(0, LAYERS.indexOf("parse")))
        .should()
        .dependOnClassesThat(FLINK)
        .check(SOURCE);
  }

  @Test
  void parseKnowsOnlyFlinksLogicalTypes() {
    noClasses()
        .that()
        .resideInAnyPackage(layers(0, LAYERS.indexOf("config")))
        .should()
        .dependOnClassesThat(
            FLINK.and(not(resideInAPackage("org.apache.flink.table.types.logical.."))))
        .check(SOURCE);
  }

  @Test
  void onlyConfigAndFilesReadPaths() {
    noClasses()
        .that()
        .resideInAnyPackage(layers(0, LAYERS.indexOf("config")))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("java.nio.file..")
        .check(SOURCE);
  }

  @Test
  void everyPackageIsNullMarked() {
    assertThat(SOURCE).allMatch(type -> type.getPackage().isAnnotatedWith(NullMarked.class));
  }

  private static String[] layers(int from, int to) {
    return LAYERS.subList(from, to).stream()
        .map(layer -> "io.github.flinkgrok." + layer + "..")
        .toArray(String[]::new);
  }
}
