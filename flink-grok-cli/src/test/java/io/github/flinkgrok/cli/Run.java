package io.github.flinkgrok.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** What one run of the command line gave. */
record Run(int status, String out, String err) {
  static final Path ROOT = Path.of(System.getProperty("project.root"));

  /** Runs a command in this JVM. */
  static Run of(String standardInput, String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Main.run(new ByteArrayInputStream(standardInput.getBytes(UTF_8)), out, err, args);
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Runs a shell script in the project's root. */
  static Run ofShell(String script) throws IOException, InterruptedException {
    Path out = Files.createTempFile("flink-grok", ".out");
    Path err = Files.createTempFile("flink-grok", ".err");
    // From a file, because this JVM's own locale may not pass on every character.
    Path file = Files.writeString(Files.createTempFile("flink-grok", ".sh"), script);
    Process shell =
        new ProcessBuilder("bash", file.toString())
            .directory(ROOT.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    try {
      shell.getOutputStream().close();
      assertThat(shell.waitFor(5, TimeUnit.MINUTES)).as("the end of %s", script).isTrue();
      return new Run(shell.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      shell.descendants().forEach(ProcessHandle::destroy);
      shell.destroy();
      for (Path temporary : List.of(out, err, file)) {
        Files.delete(temporary);
      }
    }
  }

  /** The lines of standard output, of a run that must have succeeded. */
  List<String> lines() {
    assertThat(status).as(err).isZero();
    return out.lines().toList();
  }

  /** The same without double quotes, so that JSON can be compared with a readable string. */
  List<String> unquotedLines() {
    return lines().stream().map(line -> line.replace("\"", "")).toList();
  }
}
