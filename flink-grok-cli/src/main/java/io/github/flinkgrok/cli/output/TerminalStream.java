package io.github.flinkgrok.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.event.Messages;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Prints text with its lines intact and every other control character spelled out. */
public final class TerminalStream extends PrintStream {
  public TerminalStream(OutputStream out) {
    super(out, true, UTF_8);
  }

  @Override
  public void print(@Nullable String text) {
    super.print(
        Arrays.stream(String.valueOf(text).split("\n", -1))
            .map(Messages::printable)
            .collect(joining("\n")));
  }
}
