package io.github.flinkgrok.convert.script;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.event.SpecException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** The paths that the command line gives. */
public record Locations(@Nullable String logs, @Nullable String patterns, @Nullable String output) {
  /**
   * The logs of a configuration, as an absolute path.
   *
   * @param named where the configuration has them; {@code --path} goes before it
   */
  public String logsOr(Optional<String> named, Line configuration) {
    return absolute(
        Optional.ofNullable(logs)
            .or(() -> named)
            .orElseThrow(
                () ->
                    configuration.refuse(
                        "The configuration does not say where the logs are",
                        "Add --path with their file or folder")));
  }

  /** A path that means the same from any folder. A URI stays as it is. */
  public static String absolute(String path) {
    if (path.matches("(?s)[a-zA-Z][\\w+.-]+:/.*")) {
      return path;
    }
    String home = Matcher.quoteReplacement(System.getProperty("user.home"));
    try {
      return Path.of(path.replaceFirst("^~(?=/|$)", home)).toAbsolutePath().normalize().toString();
    } catch (InvalidPathException e) {
      throw new SpecException(quote(path) + " is no path.", e);
    }
  }
}
