package io.github.flinkgrok.cli.explain;

import picocli.CommandLine.Help.Ansi.Style;

/** Colours text that is already safe for a terminal, or leaves it plain. */
record Paint(boolean colour) {
  String with(Style style, String text) {
    return colour && !text.isEmpty() ? style.on() + text + Style.reset.on() : text;
  }
}
