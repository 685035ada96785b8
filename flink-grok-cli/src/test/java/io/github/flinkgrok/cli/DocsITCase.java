package io.github.flinkgrok.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the examples in README.md and the pages under docs/, from the project's root.
 *
 * <ul>
 *   <li>A page's {@code sql} blocks are one script. A {@code text} block that directly follows one
 *       of them must appear in the script's output.
 *   <li>In a {@code console} block, each line that begins with {@code $} is a command, which goes
 *       on after a backslash. The lines below it are all that it prints; {@code ...} stands for
 *       any.
 *   <li>A block directly below {@code <!-- not run: the reason -->} is left out.
 * </ul>
 */
class DocsITCase {
  private static final Pattern BLOCK =
      Pattern.compile("(?ms)^(<!-- not run: [^\\n]+\\s+)?```(\\w*)\\n(.*?)^```\\s*");
  private static final Pattern COMMAND =
      Pattern.compile("(?ms)^\\$ ((?:[^\\n]*\\\\\\n)*[^\\n]*)\\n(.*?)(?=^\\$ |\\z)");

  private record Block(String language, String text, int start, int end, long line) {}

  @TestFactory
  List<DynamicTest> examples() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> docs = Files.walk(Run.ROOT.resolve("docs"))) {
      for (Path page : Stream.concat(Stream.of(Run.ROOT.resolve("README.md")), docs).toList()) {
        if (Files.exists(page) && page.toString().endsWith(".md")) {
          addTests(page.getFileName().toString(), blocks(Files.readString(page)), tests);
        }
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  private static void addTests(String page, List<Block> blocks, List<DynamicTest> tests) {
    if (blocks.stream().anyMatch(block -> block.language().equals("sql"))) {
      tests.add(dynamicTest(page, () -> checkScript(page, blocks)));
    }
    blocks.stream()
        .filter(block -> block.language().equals("console"))
        .flatMap(block -> COMMAND.matcher(block.text()).results())
        .map(each -> dynamicTest(page, () -> checkCommand(each.group(1), each.group(2))))
        .forEach(tests::add);
  }

  private static void checkScript(String page, List<Block> blocks) {
    StringBuilder script = new StringBuilder();
    List<String> results = new ArrayList<>();
    Block last = null;
    for (Block block : blocks) {
      if (block.language().equals("sql")) {
        // At its own line, so that a failure names the line of the page.
        script.append("\n".repeat((int) (block.line() - lineFeeds(script.toString()) - 1)));
        script.append(block.text()).append(';');
        last = block;
      } else if (block.language().equals("text") && last != null && last.end() == block.start()) {
        results.add(block.text());
      }
    }
    Run run = Run.of(script.toString(), "sql", "-");
    assertThat(run.status()).as("%s: %s", page, run.err()).isZero();
    results.forEach(result -> assertThat(run.out()).as(page).contains(result));
  }

  private static void checkCommand(String command, String output) throws Exception {
    String printed = Run.ofShell("exec 2>&1\n" + command).out();
    String expected = Pattern.quote(output).replace("\n...\n", "\n\\E(?s:.*)\\Q");
    assertThat(printed).as(command).matches(expected);
  }

  private static List<Block> blocks(String page) {
    return BLOCK
        .matcher(page)
        .results()
        .filter(block -> block.group(1) == null)
        .map(
            block ->
                new Block(
                    block.group(2),
                    block.group(3),
                    block.start(),
                    block.end(),
                    lineFeeds(page.substring(0, block.start(3))) + 1))
        .toList();
  }

  private static long lineFeeds(String text) {
    return text.chars().filter(c -> c == '\n').count();
  }
}
