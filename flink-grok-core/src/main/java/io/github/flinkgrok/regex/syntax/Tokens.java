package io.github.flinkgrok.regex.syntax;

import org.apache.flink.annotation.Internal;

/** Resolves grok's {@code %{...}} tokens, of which the regex parser knows only how they start. */
@Internal
public interface Tokens {
  /**
   * A token's meaning.
   *
   * @param field the name to capture under, or the empty text
   */
  record Token(Source definition, String field, String type) {}

  /** Takes the token that starts at the cursor. */
  Token take(Cursor in);
}
