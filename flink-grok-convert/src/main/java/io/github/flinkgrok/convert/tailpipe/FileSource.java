package io.github.flinkgrok.convert.tailpipe;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.convert.duckdb.Re2;
import io.github.flinkgrok.convert.script.Locations;
import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.files.FileFinder;
import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A {@code source "file"} block.
 *
 * @param paths empty if they have been refused
 * @param layout its {@code file_layout} in our grok dialect; empty for every file
 */
record FileSource(ConfigNode settings, List<String> paths, Optional<ExpressionSpec> layout) {
  static FileSource of(Block partition, Locations locations, Script script) {
    List<Block> sources = partition.inner("source");
    if (sources.size() != 1) {
      throw partition
          .line()
          .refuse("The partition has " + sources.size() + " source blocks", "Write one");
    }
    Block source = sources.get(0);
    source.expect(script, List.of("type"));
    ConfigNode settings = source.attributes();
    List<String> paths = script.attempt(() -> paths(source, locations, script)).orElse(List.of());
    return new FileSource(
        settings, paths, settings.filled("file_layout").map(layout -> layout(layout, settings)));
  }

  private static List<String> paths(Block source, Locations locations, Script script) {
    if (!source.name().equals("file")) {
      throw source
          .line()
          .refuse(
              "The source " + quote(source.name()) + " has no translation",
              "Write source \"file\", whose paths may be on any of Flink's file systems, such as s3://bucket/logs");
    }
    ConfigNode settings = source.attributes();
    script.passes(
        () -> settings.allowOnly("paths", "file_layout", "format", "patterns", "description"));
    List<String> paths = new ArrayList<>();
    for (ConfigNode written :
        locations.logs() != null ? List.<ConfigNode>of() : settings.list("paths")) {
      String path = Locations.absolute(written.text());
      if (paths.stream().anyMatch(other -> holds(path, other) || holds(other, path))) {
        script.refuse(
            written
                .line()
                .refuse(
                    "The path "
                        + quote(written.text())
                        + " overlaps another, so files would be read twice",
                    "Keep one"));
      }
      paths.add(path);
    }
    if (paths.isEmpty()) {
      paths.add(locations.logsOr(Optional.empty(), source.line()));
    }
    return paths;
  }

  private static boolean holds(String folder, String path) {
    return (path + "/").startsWith(folder + "/");
  }

  private static ExpressionSpec layout(ConfigNode layout, ConfigNode settings) {
    return layout
        .line()
        .check(
            "file_layout",
            () ->
                FileLayouts.of(
                    Re2.forGrok(layout.text()),
                    PatternLibrary.builtIn().withDefinitions(Format.patterns(settings))));
  }

  /**
   * Refuses an output folder whose Parquet files the next run would take for logs.
   *
   * @param collected files such as it will hold
   */
  void refuseToRead(String output, List<String> collected) {
    for (String path : paths) {
      if (collected.stream().anyMatch(file -> wouldRead(path, file))) {
        throw settings
            .line()
            .refuse(
                "The output " + printable(output) + " is among the logs, and could be read as one",
                "Give an --output outside them, or a file_layout that chooses only the logs");
      }
    }
  }

  private boolean wouldRead(String path, String file) {
    try {
      return finder(path).wouldRead(file);
    } catch (IOException | IllegalArgumentException e) {
      throw unlisted(e, settings.line());
    }
  }

  static SpecException unlisted(Exception cause, Line line) {
    return line.refuse(
        "The logs cannot be listed: "
            + printable(String.valueOf(cause.getMessage())).replaceFirst("\\.$", ""),
        "Correct the path");
  }

  /** The fields that the layout takes from a file's path. */
  List<String> fields() {
    return layout.stream()
        .flatMap(each -> each.compile().captures().stream())
        .map(Capture::name)
        .toList();
  }

  /** The files of this machine that the script would read. */
  List<Path> localFiles() throws IOException {
    List<Path> files = new ArrayList<>();
    for (String path : paths) {
      if (path.startsWith("/") || path.startsWith("file:")) {
        finder(path).paths().stream()
            .map(file -> Path.of(file.getPath()))
            .filter(Files::isRegularFile)
            .sorted()
            .forEach(files::add);
      }
    }
    return files;
  }

  private FileFinder finder(String path) {
    return new FileFinder(path, layout.orElse(null));
  }
}
