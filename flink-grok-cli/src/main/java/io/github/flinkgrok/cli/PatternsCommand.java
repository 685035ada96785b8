package io.github.flinkgrok.cli;

import static io.github.flinkgrok.event.Messages.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.grok.TokenType;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "patterns",
    description = "Search the built-in patterns, and show their definitions and fields.",
    footer = "%nExample:%n  flink-grok patterns nginx")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class PatternsCommand implements Callable<Integer> {
  private record Entry(String name, String definition, List<Capture> fields) {}

  /** Where the word was found, the best place first. */
  private enum Hit {
    WHOLE_NAME,
    NAME,
    FIELD,
    NONE
  }

  @ParentCommand private Main main;

  @Parameters(
      paramLabel = "WORD",
      defaultValue = "",
      description = "Part of a pattern's or a field's name, in any letter case. None lists all.")
  private String word;

  @Override
  public Integer call() {
    PatternLibrary library = PatternLibrary.builtIn();
    // So that a token can be pasted as it stands in an expression.
    String wanted = word.replaceFirst("^%\\{(\\w+).*", "$1").toLowerCase(Locale.ROOT);
    List<Entry> found =
        library.definitions().entrySet().stream()
            .map(e -> new Entry(e.getKey(), e.getValue().text(), fieldsOf(e.getKey(), library)))
            .filter(entry -> hit(entry, wanted) != Hit.NONE)
            .sorted(Comparator.comparing(entry -> hit(entry, wanted)))
            .toList();
    if (found.isEmpty()) {
      List<String> near = Messages.nearest(wanted, library.definitions().keySet(), 3);
      throw CommandFailure.job(
          "No pattern or field has %s in its name. The nearest are %s."
              .formatted(quote(word), String.join(", ", near)));
    }
    for (Entry entry : found) {
      String text = entry.name + "\n  " + Messages.printable(entry.definition) + "\n";
      if (!entry.fields.isEmpty()) {
        text +=
            "  fields: "
                + entry.fields.stream().map(PatternsCommand::describe).collect(joining(", "))
                + "\n";
      }
      byte[] bytes = text.getBytes(UTF_8);
      main.out.write(bytes, 0, bytes.length);
    }
    return ExitCode.OK;
  }

  private static Hit hit(Entry entry, String wanted) {
    String name = entry.name.toLowerCase(Locale.ROOT);
    if (name.contains(wanted)) {
      return name.equals(wanted) ? Hit.WHOLE_NAME : Hit.NAME;
    }
    return entry.fields.stream()
            .anyMatch(field -> field.name().toLowerCase(Locale.ROOT).contains(wanted))
        ? Hit.FIELD
        : Hit.NONE;
  }

  private static List<Capture> fieldsOf(String name, PatternLibrary library) {
    return ExpressionSpec.of(Dialect.GROK, "%{" + name + "}", library, Extent.ANYWHERE)
        .compile()
        .captures();
  }

  private static String describe(Capture capture) {
    TokenType type = capture.type();
    return capture.name() + (type == null ? "" : " (" + type + ")");
  }
}
