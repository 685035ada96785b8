package io.github.flinkgrok.convert.tailpipe;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.convert.source.Line;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An HCL block. */
record Block(String type, List<String> labels, ConfigNode attributes, List<Block> blocks) {
  Line line() {
    return attributes.line();
  }

  /**
   * Refuses other labels, and reports other inner blocks, than the block's kind has.
   *
   * @param labelNames what the labels mean, in order
   */
  void expect(Script script, List<String> labelNames, String... innerTypes) {
    if (labels.size() != labelNames.size()) {
      throw line()
          .refuse(
              "The %s block has %s labels".formatted(quote(type), labels.size()),
              "Write "
                  + type
                  + labelNames.stream().map(name -> " \"<" + name + ">\"").collect(joining()));
    }
    for (String label : labels) {
      if (label.isBlank() || !printable(label).equals(label)) {
        throw line()
            .refuse(
                "The label " + quote(label) + " is empty or holds a control character",
                "Write another");
      }
    }
    for (Block inner : blocks) {
      if (!List.of(innerTypes).contains(inner.type)) {
        script.refuse(
            inner
                .line()
                .refuse(
                    "The block " + quote(inner.type) + " has no translation here", "Remove it"));
      }
    }
  }

  List<Block> inner(String innerType) {
    return blocks.stream().filter(block -> block.type.equals(innerType)).toList();
  }

  /** The labels with dots between them, as a reference has them. */
  String name() {
    return String.join(".", labels);
  }

  /** Blocks of one type by their names. */
  static Map<String, Block> byName(List<Block> blocks, String type, Script script) {
    Map<String, Block> byName = new LinkedHashMap<>();
    for (Block block : blocks) {
      if (block.type.equals(type) && byName.putIfAbsent(block.name(), block) != null) {
        script.refuse(
            block
                .line()
                .refuse(
                    "The %s %s is defined twice".formatted(type, quote(block.name())), "Keep one"));
      }
    }
    return byName;
  }
}
