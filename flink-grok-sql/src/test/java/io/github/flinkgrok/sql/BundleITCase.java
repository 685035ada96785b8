package io.github.flinkgrok.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The contents of the jar that users add to Flink. */
class BundleITCase {
  private static final Path BUNDLE = Path.of(System.getProperty("bundle.file"));
  private static final String SERVICES = "META-INF/services/";
  private static final String SHADED = "io/github/flinkgrok/shaded/";
  private static final Map<String, String> LIBRARIES =
      Map.of(
          "com/fasterxml/jackson/", "Jackson",
          "io/airlift/compress/", "aircompressor",
          "org/apache/commons/codec/", "Codec",
          "org/apache/commons/compress/", "Compress",
          "org/apache/commons/io/", "IO",
          "org/apache/commons/lang3/", "Lang",
          "org/apache/commons/text/", "Text",
          "org/objectweb/asm/", "ASM",
          "org/yaml/snakeyaml/", "SnakeYAML");

  @AutoClose private final ZipFile jar = new ZipFile(BUNDLE.toFile());
  private final List<String> files =
      jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName).toList();

  BundleITCase() throws IOException {}

  @Test
  void everythingIsInOurPackageAndNothingIsFlinks() {
    assertThat(files)
        .filteredOn(name -> name.endsWith(".class") || !name.startsWith("META-INF/"))
        .isNotEmpty()
        .allMatch(name -> name.startsWith("io/github/flinkgrok/"))
        .noneMatch(name -> name.contains("org/apache/flink") || name.contains("org/slf4j"));
  }

  @Test
  void everyServiceIsPresentAndOnlyFlinksIsOfferedToOthers() throws IOException {
    String factories = SERVICES + "org.apache.flink.table.factories.Factory";
    assertThat(text(factories)).contains("GrokFormatFactory", "GrokModuleFactory");
    for (String service : files.stream().filter(name -> name.startsWith(SERVICES)).toList()) {
      assertThat(service.equals(factories) || service.contains(".shaded.")).as(service).isTrue();
      assertThat(text(service).lines().filter(line -> !line.isBlank() && !line.startsWith("#")))
          .allMatch(provider -> files.contains(provider.replace('.', '/') + ".class"));
    }
  }

  @Test
  void theLicencesAreIncluded() throws IOException {
    assertThat(text("META-INF/LICENSE")).contains("Apache License");
    assertThat(text("META-INF/licenses/asm.txt")).contains("INRIA");
    assertThat(text("META-INF/licenses/aircompressor.txt")).contains("Snappy License");
    assertThat(text("META-INF/licenses/unicode.txt")).contains("UNICODE, INC. LICENSE");
    assertThat(text("META-INF/licenses/opensearch.txt")).contains("OpenSearch Contributors");
    assertThat(text("META-INF/NOTICE")).contains("OpenSearch", "Jackson JSON processor");
    assertThat(text("META-INF/NOTICE.txt")).contains("Commons Compress", "Commons Text");
  }

  /** A library that is added fails this test, until its licence has been looked at. */
  @Test
  void theNoticeNamesEveryLibrary() throws IOException {
    assertThat(files)
        .filteredOn(name -> name.startsWith(SHADED))
        .isNotEmpty()
        .allMatch(
            name ->
                LIBRARIES.keySet().stream().anyMatch(name.substring(SHADED.length())::startsWith));
    String notice = Files.readString(Path.of(System.getProperty("project.root"), "NOTICE"));
    assertThat(notice).contains(LIBRARIES.values());
    assertThat(text("META-INF/NOTICE")).containsOnlyOnce(notice);
  }

  @Test
  void theOtherITCasesRunOnThisJar() throws Exception {
    for (Class<?> ours : List.of(GrokModule.class, io.github.flinkgrok.event.Event.class)) {
      assertThat(Path.of(ours.getProtectionDomain().getCodeSource().getLocation().toURI()))
          .isEqualTo(BUNDLE);
    }
  }

  @Test
  void theyRunOnTheFlinkThatWasAskedFor() {
    assertThat(EnvironmentInformation.getVersion()).isEqualTo(System.getProperty("expected.flink"));
  }

  private String text(String name) throws IOException {
    assertThat(files).contains(name);
    return new String(jar.getInputStream(jar.getEntry(name)).readAllBytes(), UTF_8);
  }
}
