package io.github.flinkgrok.regex.syntax;

import java.util.List;
import org.apache.flink.annotation.Internal;

/**
 * A parsed expression.
 *
 * @param groups the capturing groups; group 1 is the first
 */
@Internal
public record Tree(Node root, List<GroupName> groups) {
  /** A group's name and grok type as they were written, each perhaps empty, and where. */
  public record GroupName(String name, String type, Span span) {}
}
