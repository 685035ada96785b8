package io.github.flinkgrok.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Runs the examples of docs/times.md. */
class TimesPageTest {
  private static final Pattern EXAMPLE =
      Pattern.compile("(?m)^\\| (?:`([^`]+)`|[^|]+) \\| `([^`]+)` \\| (\\S+Z) \\|$");
  private static final Pattern ZONES = Pattern.compile("\\| (Z UT [^|]+) \\|");

  @Test
  void examplesReadAsShown() throws IOException {
    List<MatchResult> examples = EXAMPLE.matcher(page()).results().toList();
    assertThat(examples).hasSize(17);
    for (MatchResult example : examples) {
      TimeParser parser = Times.parser(example.group(1) == null ? "auto" : example.group(1));
      assertThat(Times.instant(parser, example.group(2))).isEqualTo(example.group(3));
    }
  }

  @Test
  void listedZonesAreKnown() throws IOException {
    String listed = ZONES.matcher(page()).results().findFirst().orElseThrow().group(1);
    TimeParser parser = Times.parser();
    for (String zone : listed.split(",? ", -1)) {
      assertThat(Instant.parse(Times.instant(parser, "2025-03-05 12:00 " + zone)))
          .isBetween(Instant.parse("2025-03-04T23:00:00Z"), Instant.parse("2025-03-05T22:00:00Z"));
    }
  }

  private static String page() throws IOException {
    return Files.readString(Path.of(System.getProperty("project.root"), "docs", "times.md"));
  }
}
