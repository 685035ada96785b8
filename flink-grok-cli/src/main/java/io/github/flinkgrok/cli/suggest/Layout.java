package io.github.flinkgrok.cli.suggest;

import java.util.List;

/**
 * Options that break a log into events with fields.
 *
 * @param name what a person would call the format
 * @param fields those that the patterns capture; empty if the events name their own
 * @param open whether later events may bring fields that the sample has not shown
 */
record Layout(String name, Options options, List<String> fields, boolean open) {}
