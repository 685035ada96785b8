package io.github.flinkgrok.sql;

import static com.tngtech.archunit.core.domain.JavaModifier.PROTECTED;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;
import org.apache.flink.annotation.PublicEvolving;
import org.junit.jupiter.api.Test;

/** Holds the line between the library's API and its internals, in the core and in this module. */
class ApiBoundaryTest {
  private static final List<JavaClass> PUBLIC_TYPES =
      new ClassFileImporter()
              .withImportOption(
                  location ->
                      !location.contains("test-classes") && !location.contains("-tests.jar"))
              .importPackages("io.github.flinkgrok")
              .stream()
              .filter(type -> type.isTopLevelClass() && isVisible(type))
              .toList();

  private static final List<JavaClass> API =
      PUBLIC_TYPES.stream().filter(type -> type.isAnnotatedWith(PublicEvolving.class)).toList();

  @Test
  void everyPublicTypeIsEitherApiOrInternal() {
    assertThat(PUBLIC_TYPES)
        .allMatch(type -> API.contains(type) != type.isAnnotatedWith(Internal.class));
  }

  @Test
  void noSignatureOfTheApiShowsAnInternalType() {
    assertThat(API).extracting(JavaClass::getSimpleName).contains("GrokSpec", "GrokModule");
    assertThat(API)
        .allSatisfy(
            type ->
                assertThat(shownBy(type))
                    .filteredOn(shown -> shown.getName().startsWith("io.github.flinkgrok"))
                    .allMatch(shown -> API.contains(shown.getEnclosingClass().orElse(shown))));
  }

  @Test
  void theJavadocHasTheApiAndNothingElse() throws IOException {
    String poms =
        Files.readString(Path.of("pom.xml"))
            + Files.readString(Path.of("../flink-grok-core/pom.xml"));
    assertThat(
            Pattern.compile("<include>\\*\\*/(\\w+)\\.java")
                .matcher(poms)
                .results()
                .map(match -> match.group(1)))
        .containsExactlyInAnyOrderElementsOf(API.stream().map(JavaClass::getSimpleName).toList());
  }

  private static List<JavaClass> shownBy(JavaClass type) {
    List<JavaType> shown = new ArrayList<>(type.getInterfaces());
    type.getSuperclass().filter(parent -> isVisible(parent.toErasure())).ifPresent(shown::add);
    type.getAllFields().stream()
        .filter(ApiBoundaryTest::isVisible)
        .map(JavaField::getType)
        .forEach(shown::add);
    for (JavaCodeUnit code :
        Stream.<JavaCodeUnit>concat(type.getAllMethods().stream(), type.getConstructors().stream())
            .toList()) {
      if (isVisible(code)) {
        shown.add(code.getReturnType());
        shown.addAll(code.getParameterTypes());
        shown.addAll(code.getExceptionTypes());
      }
    }
    return shown.stream().flatMap(each -> each.getAllInvolvedRawTypes().stream()).toList();
  }

  private static boolean isVisible(HasModifiers member) {
    return member.getModifiers().contains(PUBLIC) || member.getModifiers().contains(PROTECTED);
  }
}
