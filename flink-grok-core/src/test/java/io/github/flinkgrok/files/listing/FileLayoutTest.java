package io.github.flinkgrok.files.listing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FileLayoutTest {
  private static final List<String> PARTS =
      List.of(
          "%{INT:n}",
          "%{WORD:w}",
          "%{DATA:d}",
          "%{GREEDYDATA:g}",
          "(?<p>[^/]+)",
          "(?<o>a)?",
          "a",
          "1",
          "(?:%{INT:x}|b%{INT:x})",
          "(?:a/)?",
          "(?<r>\\d/\\d)",
          "(?:(?<l>\\w)/)+",
          "(?=.*b$)\\w+",
          "(?!a)\\w*",
          "(?<k>\\w)\\w*/\\k<k>",
          "(?<f>a?)(?<h>a?)",
          "\\w+$",
          "(?i)A");
  private static final List<String> NAMES =
      List.of("a", "b", "1", "2", "12", "a1", "b1", "aa", "x\na", "é");

  @Test
  void anAnchoredLayoutKnowsEachFolderOnTheWay() {
    FileLayout layout = layout("^y=%{YEAR:y}/%{HOSTNAME:host}/%{DATA:app}\\.log$");

    assertThat(texts(layout.fieldsBelow("y=2025"))).containsExactly("y=2025");
    assertThat(texts(layout.fieldsBelow("y=2025/web-1/old")))
        .containsExactly("y=2025", "host=web-1");
    assertThat(layout.mayMatchBelow("y=2025/web-1")).isTrue();
    assertThat(layout.mayMatchBelow("archive")).isFalse();
  }

  @Test
  void anUnanchoredLayoutKnowsAFolderOnceItHasMatched() {
    FileLayout layout = layout("y=%{YEAR:y}/m=%{INT:m}/");

    assertThat(layout.mayMatchBelow("archive")).isTrue();
    assertThat(layout.fieldsBelow("y=2025")).isEmpty();
    assertThat(texts(layout.fieldsBelow("y=2025/m=03"))).containsExactly("y=2025", "m=03");
  }

  @Test
  void whatHoldsForAFolderHoldsForEveryFileBelowIt() {
    Random random = new Random(1);
    int knownFields = 0;
    for (int round = 0; round < 300; round++) {
      String source = (random.nextInt(4) == 0 ? "" : "^") + path(random, PARTS);
      FileLayout layout = layout(source);
      for (int i = 0; i < 200; i++) {
        String folder = path(random, NAMES);
        String file = folder + "/" + path(random, NAMES);
        if (layout.matches(file)) {
          List<String> shared = texts(layout.fieldsBelow(folder));
          assertThat(layout.mayMatchBelow(folder)).as("%s on %s", source, file).isTrue();
          assertThat(shared).as("%s on %s", source, file).isSubsetOf(texts(layout.fields(file)));
          knownFields += shared.size();
        }
      }
    }
    assertThat(knownFields).isGreaterThan(1000);
  }

  private static String path(Random random, List<String> parts) {
    return Stream.generate(() -> parts.get(random.nextInt(parts.size())))
        .limit(1 + random.nextInt(3))
        .collect(Collectors.joining("/"));
  }

  private static FileLayout layout(String source) {
    return new FileLayout(
        ExpressionSpec.of(Dialect.GROK, source, PatternLibrary.builtIn(), Extent.ANYWHERE));
  }

  private static List<String> texts(List<PathField> fields) {
    return fields.stream()
        .map(
            each ->
                each.name()
                    + "="
                    + new String(each.path(), each.start(), each.end() - each.start(), UTF_8))
        .toList();
  }
}
