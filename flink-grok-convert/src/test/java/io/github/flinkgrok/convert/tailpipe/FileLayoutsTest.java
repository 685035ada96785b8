package io.github.flinkgrok.convert.tailpipe;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.files.FileFinder;
import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected choices follow {@code artifact_layout.go} of Tailpipe's SDK. */
class FileLayoutsTest {
  @ParameterizedTest
  @CsvSource({
    "app-%{YEAR:year}.log, app-2026.log, true",
    "app-%{YEAR:year}.log, old-app-2026.log.1, true",
    "app-%{YEAR:year}.log, archive/app-2026.log, false",
    "%{DATA:name}.log, archive/a.log, false",
    "%{DATA:name}.log, a.log/b.log, true",
    "%{DATA:name}, archive/2026/a.log, true",
    "%{WORD:region}/%{DATA}\\.log$, eu/a.log, true",
    "%{WORD:region}/%{DATA}\\.log$, eu/old/a.log, false",
    "%{WORD:region}/%{DATA}\\.log$, a.log, false",
    "logs/%{DATA}/%{WORD}.log, logs/a/b/c.log, true",
    "logs/%{DATA}/%{WORD}.log, old/logs/a/c.log, false",
    "^%{WORD:host}/, eu/old/a.log, true",
    "(?<name>[^/]+)\\.log$, eu/a.log, false",
    "(org-%{INT:org}/)?%{DATA:name}\\.log$, org-1/a.log, true",
    "(org-%{INT:org}/)?%{DATA:name}\\.log$, a.log, true",
    "(org-%{INT:org}/)?%{DATA:name}\\.log$, other/a.log, false"
  })
  void choosesFilesFolderByFolder(String layout, String file, boolean chosen) throws IOException {
    FileFinder finder = new FileFinder("/logs", FileLayouts.of(layout, PatternLibrary.builtIn()));

    assertThat(finder.wouldRead("/logs/" + file)).isEqualTo(chosen);
  }

  @Test
  void capturesEachFieldOnce() {
    ExpressionSpec layout =
        FileLayouts.of("(%{INT:org}/)?%{WORD:name}.log", PatternLibrary.builtIn());

    assertThat(layout.compile().captures()).map(Capture::name).containsExactly("org", "name");
  }
}
