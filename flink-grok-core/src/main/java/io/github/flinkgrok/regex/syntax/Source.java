package io.github.flinkgrok.regex.syntax;

import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * The text of an expression, or of a definition that it uses.
 *
 * @param title what a message calls it, such as "the definition of IP"
 * @param usedAt the token that brought a definition in; null for the expression itself
 */
@Internal
public record Source(String text, String title, @Nullable Span usedAt) {
  public static Source expression(String text) {
    return new Source(text, "the expression", null);
  }
}
