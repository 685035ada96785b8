package io.github.flinkgrok.convert.tailpipe;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.convert.script.Locations;
import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.convert.source.SourceFile;
import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes, for each table, the statements that collect its partitions. */
public final class Tailpipe {
  private static final List<String> TYPES = List.of("table", "format", "partition");

  private Tailpipe() {}

  public static void convert(List<SourceFile> files, Locations locations, Script script) {
    List<Block> blocks = new ArrayList<>();
    boolean wellFormed = true;
    for (SourceFile file : files) {
      wellFormed &= script.passes(() -> blocks.addAll(Hcl.read(file)));
    }
    for (Block block : blocks) {
      wellFormed &= script.passes(() -> checkShape(block, script));
    }
    // Otherwise whatever refers to a malformed block would get a false message.
    if (wellFormed) {
      convert(blocks, files.get(0).line(1), locations, script);
    }
  }

  private static void checkShape(Block block, Script script) {
    switch (block.type()) {
      case "table" -> block.expect(script, List.of("name"), "column");
      case "format" -> block.expect(script, List.of("type", "name"));
      case "partition" -> block.expect(script, List.of("table", "name"), "source");
      default ->
          script.refuse(
              block
                  .line()
                  .refuse(
                      "The block %s has no translation; %s have"
                          .formatted(quote(block.type()), String.join(", ", TYPES)),
                      "Remove it; Flink's own configuration holds credentials and plugins"));
    }
  }

  private static void convert(List<Block> blocks, Line start, Locations locations, Script script) {
    Map<String, Block> tables = Block.byName(blocks, "table", script);
    Collection<Block> partitions = Block.byName(blocks, "partition", script).values();
    for (Block partition : partitions) {
      if (!tables.containsKey(partition.labels().get(0))) {
        script.refuse(
            partition
                .line()
                .refuse(
                    "No file given has the table " + quote(partition.labels().get(0)),
                    "Give its file too. For a plugin's table, write a table and a format block by hand"));
      }
    }
    if (tables.isEmpty() && partitions.isEmpty()) {
      throw start.refuse("There is no table block", "Give the file that has it too");
    }
    script.set("execution.runtime-mode", "batch");
    script.set("table.local-time-zone", "UTC");
    script.set("table.dml-sync", "true");
    Map<String, Block> formats = Block.byName(blocks, "format", script);
    String output = output(locations);
    int count = 0;
    for (Block table : tables.values()) {
      List<Partition> written = new ArrayList<>();
      for (Block partition : partitionsOf(table, partitions)) {
        if (++count > 1 && locations.logs() != null) {
          script.refuse(
              partition
                  .line()
                  .refuse(
                      "--path cannot name the logs of a second partition",
                      "Write each one's 'paths'"));
        }
        script.passes(
            () -> {
              FileSource source = FileSource.of(partition, locations, script);
              script.passes(
                  () -> source.refuseToRead(output, Collecting.typicalFiles(output, partition)));
              Format format = Format.of(source, table, formats);
              if (!source.paths().isEmpty() || !format.isSampled()) {
                written.add(new Partition(table, partition, source, format, script));
              }
            });
      }
      script.passes(new Collecting(table, written, output, script)::write);
    }
  }

  private static String output(Locations locations) {
    String folder = Locations.absolute(Objects.requireNonNullElse(locations.output(), "collected"));
    if (folder.matches("(?s).*[^/]=[^/].*")) {
      throw new SpecException(
          "Flink takes a folder with = in its name for a partition, and could not read back %s. Give another --output."
              .formatted(printable(folder)));
    }
    return folder;
  }

  /** A table without a partition gets one, for the logs that {@code --path} names. */
  private static List<Block> partitionsOf(Block table, Collection<Block> partitions) {
    List<Block> own =
        partitions.stream().filter(each -> each.labels().get(0).equals(table.name())).toList();
    if (!own.isEmpty()) {
      return own;
    }
    ConfigNode nothing = ConfigNode.Entries.of("partition", table.line(), List.of());
    Block source = new Block("source", List.of("file"), nothing, List.of());
    return List.of(
        new Block("partition", List.of(table.name(), "default"), nothing, List.of(source)));
  }
}
