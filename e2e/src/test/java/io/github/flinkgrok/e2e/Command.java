package io.github.flinkgrok.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A child process, whose output goes to a file in its folder. */
final class Command implements AutoCloseable {
  private static final int QUOTED_CHARS = 20_000;

  private final Process process;
  private final Path output;

  Command(Path folder, Map<String, String> environment, List<String> words) throws IOException {
    output = Files.createTempFile(folder, Path.of(words.get(0)).getFileName() + "-", ".out");
    ProcessBuilder builder =
        new ProcessBuilder(words)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    builder.environment().putAll(environment);
    process = builder.start();
    process.getOutputStream().close();
  }

  /** The output of a command that must succeed. */
  static String run(Path folder, String... words) throws Exception {
    try (Command command = new Command(folder, Map.of(), List.of(words))) {
      return command.awaitSuccess();
    }
  }

  static String jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  long pid() {
    return process.pid();
  }

  boolean isAlive() {
    return process.isAlive();
  }

  String output() throws IOException {
    return new String(Files.readAllBytes(output), UTF_8);
  }

  String awaitSuccess() throws IOException, InterruptedException {
    if (!process.waitFor(Wait.DEADLINE.toSeconds(), TimeUnit.SECONDS)) {
      throw failure("did not end");
    }
    if (process.exitValue() != 0) {
      throw failure("ended with status " + process.exitValue());
    }
    return output();
  }

  /** The first group of a regex, once the output has a match. */
  String awaitOutput(String regex) throws IOException {
    Matcher matcher = Pattern.compile(regex).matcher("");
    Wait.forThe(regex + " in " + output).until(() -> !isAlive() || matcher.reset(output()).find());
    if (!matcher.reset(output()).find()) {
      throw failure("ended without printing " + regex);
    }
    return matcher.group(1);
  }

  /** Kills the process, which gets no time to clean up. */
  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }

  private AssertionError failure(String what) throws IOException {
    String text = output();
    return new AssertionError(
        "The process of %s %s:%n%s"
            .formatted(output, what, text.substring(Math.max(0, text.length() - QUOTED_CHARS))));
  }
}
