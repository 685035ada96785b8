package io.github.flinkgrok.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command line's archive, unpacked outside the checkout. */
class ArchiveITCase {
  private static final String FROM_CACHE = " source: shared objects file (top)";

  @TempDir Path folder;
  private Path home;
  private Path cache;

  @Test
  void runsTheReadmesExampleFromAnyFolderWithNoPlaceForACache() throws Exception {
    unpackInto("my tools");
    cache = home.resolve("LICENSE/no-folder");

    Run run = run("flink-grok sql examples/access-log.sql");

    assertThat(run.lines())
        .contains("|      404 |        6 |       5 |        972 | 2026-03-02 08:50:33.000 |");
    assertThat(run.err()).isEmpty();
  }

  @Test
  void startsFromCachedClassesAfterItsFirstRunUnlessTheyAreUnsafe() throws Exception {
    assumeTrue(System.getProperty("java.vm.info").contains("sharing"), "a JVM that shares classes");
    unpackInto("tools");
    String command = "flink-grok sql - <<< 'SHOW MODULES'";

    Run first = run("cd /; " + command);
    assertThat(first.lines()).anyMatch(line -> line.contains("grok"));
    inCacheFolder("until [[ -f $(echo *.jsa) && ! -d $(echo *.tmp) ]]; do sleep 0.2; done");
    Run second = run("JAVA_OPTS=-Xlog:class+load:file=%s/log %s".formatted(folder, command));

    assertThat(second).isEqualTo(first);
    assertThat(Files.readString(folder.resolve("log")).lines())
        .filteredOn(line -> line.contains(" org.apache.calcite.sql.SqlNode "))
        .singleElement()
        .asString()
        .endsWith(FROM_CACHE);
    assertThat(usesCacheAfter("chmod o+w .")).as("a folder that others may write").isFalse();
    assertThat(usesCacheAfter("chmod o-w .; chmod u+w *.jsa")).isTrue();
    for (String damage :
        List.of(
            "dd if=/dev/zero of=$(echo *.jsa) bs=1048576 seek=20 count=1 conv=notrunc 2>/dev/null",
            "dd if=/dev/null of=$(echo *.jsa) bs=1048576 seek=10 2>/dev/null",
            "echo something else > $(echo *.jsa)")) {
      assertThat(usesCacheAfter(damage)).as(damage).isFalse();
    }
  }

  /** A library that is added fails this test, until its licence has been looked at. */
  @Test
  void everyLibraryIsListedWithItsLicence() throws Exception {
    unpackInto("tools");
    String list = Files.readString(home.resolve("licenses/README.md"));

    assertThat(jars().stream().map(jar -> jar.getFileName().toString()))
        .filteredOn(name -> !name.startsWith("flink-"))
        .isNotEmpty()
        .allSatisfy(name -> assertThat(list).contains("`" + name.replaceAll("-\\d.*", "") + "`"));
    assertThat(Pattern.compile("]\\((.+?)\\)").matcher(list).results())
        .isNotEmpty()
        .allSatisfy(link -> assertThat(home.resolve("licenses/" + link.group(1))).isNotEmptyFile());
  }

  @Test
  void ourJarsAndFlinksCarryTheirOwnNotices() throws Exception {
    unpackInto("tools");
    for (Path jar : jars()) {
      String name = jar.getFileName().toString();
      if (name.startsWith("flink-")) {
        assertThat(entries(jar)).as(name).contains("META-INF/LICENSE", "META-INF/NOTICE");
      }
    }
    assertThat(jars())
        .filteredOn(jar -> jar.getFileName().toString().startsWith("flink-grok-core"))
        .singleElement()
        .satisfies(
            core ->
                assertThat(entries(core))
                    .contains("META-INF/licenses/opensearch.txt", "META-INF/licenses/unicode.txt"));
  }

  /** Unpacks it read-only, and makes a PATH with a link to it, Java, a few tools and no Maven. */
  private void unpackInto(String name) throws Exception {
    home = folder.resolve(name).resolve("flink-grok");
    cache = folder.resolve("cache");
    Run.ofShell(
            """
            set -e
            archive=$PWD/flink-grok-cli/target/flink-grok.tar name='%s'
            cd '%s'; mkdir "$name" path; tar -xf "$archive" -C "$name"
            chmod -R a-w "$name/flink-grok"
            ln -s "../$name/flink-grok/bin/flink-grok" '%s/bin/java' path
            for tool in bash cksum date dirname find locale ls mkdir mv nice readlink rm sleep tail wc xargs; do
              ln -s "$(type -P $tool)" path
            done
            """
                .formatted(name, folder, System.getProperty("java.home")))
        .lines();
  }

  private Run run(String command) throws Exception {
    return Run.ofShell(
        "cd '%s'; unset JAVA_HOME; export PATH='%s/path' XDG_CACHE_HOME='%s'\n%s"
            .formatted(home, folder, cache, command));
  }

  private void inCacheFolder(String script) throws Exception {
    Run.ofShell("cd '%s/flink-grok-classes' || exit\n%s".formatted(cache, script)).lines();
  }

  /** Either way, the command must print what it always does. */
  private boolean usesCacheAfter(String change) throws Exception {
    inCacheFolder(change);
    Path log = Files.createTempFile(folder, "classes", ".log");

    Run run = run("JAVA_OPTS=-Xlog:class+load:file=%s flink-grok parse <<< a".formatted(log));

    assertThat(run).isEqualTo(new Run(0, "{\"_raw\":\"a\"}\n", ""));
    return Files.readString(log).contains(Main.class.getName() + FROM_CACHE);
  }

  private List<Path> jars() throws IOException {
    try (Stream<Path> files = Files.walk(home)) {
      return files.filter(file -> file.toString().endsWith(".jar")).toList();
    }
  }

  private static List<String> entries(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }
}
