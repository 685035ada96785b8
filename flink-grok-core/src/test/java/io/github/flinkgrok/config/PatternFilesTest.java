package io.github.flinkgrok.config;

import static io.github.flinkgrok.parse.Table.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.parse.Table;
import io.github.flinkgrok.parse.plan.Binding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PatternFilesTest {
  private static final String PATTERN = "pattern=%{WORD:w}";

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void laterFilesShadowEarlierOnesAndDefinitionsShadowAll() throws IOException {
    write("b", "WORD b");
    Path first = write("a", "WORD a");
    assertThat(Table.derived(PATTERN).row("abc")).isEqualTo("abc");
    assertThat(Table.derived(PATTERN, "patterns-path=" + folder).row("abc")).isEqualTo("b");
    assertThat(Table.derived(PATTERN, "patterns-path=" + folder.toUri() + ", " + first).row("abc"))
        .isEqualTo("a");
    assertThat(Table.derived(PATTERN, "patterns-path=" + folder, "definitions.WORD=c").row("abc"))
        .isEqualTo("c");
  }

  @Test
  void skipsBackupsHiddenFilesAndInnerFolders() throws IOException {
    write("a", "WORD a");
    for (String name : List.of("a~", "a.bak", "a.ORIG", "a.swp", "a.dpkg-old", "z/inner")) {
      write(name, "WORD b");
    }
    write(".hidden", "%% not a pattern");
    write("#a#", "%% not a pattern");
    assertThat(Table.derived(PATTERN, "patterns-path=" + folder).row("ab")).isEqualTo("a");
    assertThat(Table.derived(PATTERN, "patterns-path=" + folder.resolve("a.bak")).row("ab"))
        .isEqualTo("b");
  }

  @Test
  void readsAByteOrderMarkCommentsAndAnyLineEnd() throws IOException {
    Path file = write("p", "\uFEFFA a\r\n\r\n# note\r\nB b\rWORD %{A}%{B}é\r\n");
    assertThat(Table.derived(PATTERN, "patterns-path=" + file).row("xabéx")).isEqualTo("abé");
  }

  @Test
  void readsTheFilesOnlyOnce() throws IOException {
    Path file = write("p", "WORD b");
    GrokSpec spec = Table.spec(PATTERN, "patterns-path=" + file);
    Files.delete(file);
    assertThat(Table.of(Binding.derived(), spec).row("abc")).isEqualTo("b");
  }

  @Test
  void refusesWhatCannotBeReadByName() throws IOException {
    assertRefused(
        () -> Table.spec("patterns-path=" + folder), folder.toString(), "no pattern file");
    assertRefused(() -> Table.spec("patterns-path=" + folder.resolve("gone")), "gone", "not exist");
    Path wide = Files.writeString(folder.resolve("wide"), "WORD a", UTF_16);
    assertRefused(() -> Table.spec("patterns-path=" + wide), "wide", "UTF-8");
    Path huge = write("huge", "#".repeat((16 << 20) + 1));
    assertRefused(() -> Table.spec("patterns-path=" + huge), "huge", "16 MiB");
  }
}
