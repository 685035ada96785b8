package io.github.flinkgrok.files.listing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkgrok.files.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileGlobTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.log           | a.log
          *.log           | a.log a1.log a[1].log
          a?.log          | a1.log
          a[0-9].log      | a1.log
          a[1].log        | a[1].log
          {a,b}.{log,txt} | a.log b.txt
          web             | 09:00.log old/c.log
          w*              | web/09:00.log web/old/c.log
          */old/*         | web/old/c.log
          **/c.log        | web/old/c.log x[2]/c.log
          **/a.log        | a.log
          web/**          | 09:00.log old/c.log
          x[2]/*.log      | c.log
          .*              | .hidden/c.log
          .hidden         | c.log
          _tmp.log        | _tmp.log
          none/*.log      |
          none            |
          """)
  void listsFilesByTheirPathsBelowTheBase(String glob, String expected) throws IOException {
    for (String name :
        "a.log a1.log a[1].log b.txt _tmp.log .hidden/c.log web/09:00.log web/old/c.log x[2]/c.log"
            .split(" ", -1)) {
      Reading.write(folder.resolve(name), "1\n");
    }
    Files.createSymbolicLink(folder.resolve("web/dangling.log"), folder.resolve("none"));

    assertThat(list(folder + "/" + glob))
        .extracting(ListedFile::below)
        .containsExactlyInAnyOrder(expected == null ? new String[0] : expected.split(" ", -1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "*", "*.log", "*/*/*", "*/*/*/*", "**", "**/c", ".*", "{o,p}ut", "x[2]", "ou"})
  void foretellsWhatItFindsOnceTheFilesAreThere(String glob) throws IOException {
    Files.createDirectory(folder.resolve("x[2]"));
    List<Path> files =
        Stream.of("a.log", "out/rows/c", ".out/c", "out/_c", "x[2]/c")
            .map(folder::resolve)
            .toList();
    List<String> foretold = new ArrayList<>();
    for (Path file : files) {
      wouldFind(folder + "/" + glob, file.toString()).ifPresent(foretold::add);
    }
    for (Path file : files) {
      Reading.write(file, "1\n");
    }

    assertThat(list(folder + "/" + glob))
        .extracting(ListedFile::below)
        .containsExactlyInAnyOrderElementsOf(foretold);
  }

  @Test
  void foretellsUnderAnotherSpellingAndWithoutTheFileSystem() throws IOException {
    Path logs = Files.createDirectory(folder.resolve("logs"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), logs);

    assertThat(wouldFind("file://" + logs + "/", logs + "/out/c")).hasValue("out/c");
    assertThat(wouldFind(logs + "/*", link + "/out/c")).hasValue("out/c");
    assertThat(wouldFind("absent://one/*", "absent://one/out/c")).hasValue("out/c");
    assertThat(wouldFind("absent://one/*", "absent://two/out/c")).isEmpty();
  }

  @Test
  void aFileIsListedOnceHoweverManyWaysLeadToIt() throws IOException {
    Path file = Reading.write(folder.resolve("z/app.2026.log"), "1\n");
    Files.createSymbolicLink(folder.resolve("z/app.log"), file);
    Files.createLink(folder.resolve("z/hard.log"), file);
    for (int i = 0; i < 12; i++) {
      Path inner = Files.createDirectory(folder.resolve("d" + i));
      Files.createSymbolicLink(folder.resolve("current" + i), Path.of("."));
      for (int other = 0; other < 12; other++) {
        Files.createSymbolicLink(inner.resolve("to" + other), Path.of("../d" + other));
      }
    }
    Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));

    assertThat(list(folder.toString()))
        .extracting(ListedFile::below)
        .containsExactly("z/app.2026.log");
    assertThat(list(folder + "/**/*.log")).hasSize(1);
    assertThat(list(folder + "/current*/z/app.log")).hasSize(1);
    assertThat(new FileGlob(folder.toString()).list(below -> below.endsWith("/app.log")))
        .extracting(ListedFile::below)
        .containsExactly("z/app.log");
  }

  private static Collection<ListedFile> list(String glob) throws IOException {
    return new FileGlob(glob).list(below -> true);
  }

  private static Optional<String> wouldFind(String glob, String file) throws IOException {
    return new FileGlob(glob).wouldFind(file);
  }

  @Test
  void namesABrokenGlob() {
    assertThatThrownBy(() -> list(folder + "/{a,b.log"))
        .hasMessageContainingAll(folder.toString(), "'{a,b.log' is no glob");
  }
}
