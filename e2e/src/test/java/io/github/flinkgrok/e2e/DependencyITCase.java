package io.github.flinkgrok.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Installs a fresh clone, of the last commit, and uses it from another Maven project. */
@Tag("slow")
class DependencyITCase {
  private static final Path GROUP = Path.of("io/github/flinkgrok");
  private static final Path CONSUMER = Project.ROOT.resolve("e2e/src/test/resources/consumer");

  @TempDir private static Path folder;
  private static Path repository;

  @BeforeAll
  static void install() throws Exception {
    repository = folder.resolve("repository");
    linkAllButOurGroup(Path.of(System.getProperty("local.repository")));
    Command.run(folder, "git", "clone", "--quiet", Project.ROOT.toString(), "clone");
    maven(
        folder.resolve("clone"), "install -DskipTests -Dquick -Pdocumented -pl flink-grok-sql -am");
  }

  @Test
  void aProjectWithTheSnippetOfTheReadmeBuildsAndRuns() throws Exception {
    Path project = folder.resolve("consumer");
    Path sources = Files.createDirectories(project.resolve("src/main/java"));
    Files.copy(CONSUMER.resolve("Job.java"), sources.resolve("Job.java"));
    Files.writeString(
        project.resolve("pom.xml"),
        Files.readString(CONSUMER.resolve("pom.xml"))
            .replace("<!-- README -->", Project.block("README.md", "xml", "")));

    maven(project, "compile dependency:build-classpath -Dmdep.outputFile=classpath");
    String classPath =
        "target/classes" + File.pathSeparator + Files.readString(project.resolve("classpath"));
    String output =
        Command.run(
            project,
            Command.jdkTool("java"),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            classPath,
            "Job",
            Project.ROOT.resolve("examples/rotated/web-1").toString());

    assertThat(output).contains("SQL: +I[24]", "DataStream> +I[192.0.2.7, 512]");
  }

  @Test
  void sourcesAndJavadocAreInstalled() throws IOException {
    assertThat(entries("flink-grok-core", "sources"))
        .contains("io/github/flinkgrok/config/GrokSpec.java");
    assertThat(entries("flink-grok-core", "javadoc"))
        .contains("io/github/flinkgrok/config/GrokSpec.html");
    assertThat(entries("flink-grok-sql", "sources"))
        .contains("io/github/flinkgrok/sql/GrokFunction.java");
    assertThat(entries("flink-grok-sql", "javadoc"))
        .contains("io/github/flinkgrok/sql/GrokFunction.html");
  }

  /** A repository that shares what the usual one has downloaded, and installs nothing into it. */
  private static void linkAllButOurGroup(Path usual) throws IOException {
    Path level = Path.of("");
    for (Path ours : GROUP) {
      Path links = Files.createDirectories(repository.resolve(level));
      try (Stream<Path> entries = Files.list(Files.createDirectories(usual.resolve(level)))) {
        for (Path entry : entries.filter(each -> !each.endsWith(ours)).toList()) {
          Files.createSymbolicLink(links.resolve(entry.getFileName()), entry);
        }
      }
      level = level.resolve(ours);
    }
  }

  private static void maven(Path project, String arguments) throws Exception {
    Command.run(
        project,
        Stream.concat(
                Stream.of("mvn", "--batch-mode", "--quiet", "-Dmaven.repo.local=" + repository),
                Stream.of(arguments.split(" ")))
            .toArray(String[]::new));
  }

  private static List<String> entries(String artifact, String classifier) throws IOException {
    try (Stream<Path> files = Files.walk(repository.resolve(GROUP).resolve(artifact));
        ZipFile jar =
            new ZipFile(
                files
                    .filter(file -> file.toString().endsWith("-" + classifier + ".jar"))
                    .findAny()
                    .orElseThrow()
                    .toFile())) {
      return jar.stream().map(ZipEntry::getName).toList();
    }
  }
}
