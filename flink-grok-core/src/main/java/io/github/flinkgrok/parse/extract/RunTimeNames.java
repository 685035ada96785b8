package io.github.flinkgrok.parse.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.parse.convert.ByteText;
import io.github.flinkgrok.parse.plan.ExpressionList;
import io.github.flinkgrok.parse.plan.StepSpec;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.text.CharSet;
import io.github.flinkgrok.regex.text.Unicode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the fields of the names that one step takes from events, and caches them. */
final class RunTimeNames {
  private static final int SLOTS = 1024;

  /** The field that the text of a {@code _NAME_n} group stands for; null if nothing reads it. */
  private record Slot(ByteText text, @Nullable Field field) {}

  /**
   * A name that a parser gave.
   *
   * @param field null if nothing reads it
   */
  private record Named(String name, @Nullable Field field) {}

  /** From the matcher's tables, which are the same on every JDK. They are loaded on first use. */
  private static final class Word {
    static final CharSet LETTERS = Unicode.of("L");
    static final CharSet CHARACTERS = Unicode.of("L", "M", "Nd");
  }

  private final Workspace workspace;
  private final FieldRegistry registry;
  private final String prefix;
  private final ExpressionList expressions;
  private final @Nullable Named[] byName = new Named[SLOTS];
  private final @Nullable Slot[] byText = new Slot[SLOTS];

  RunTimeNames(Workspace workspace, StepSpec step) {
    this.workspace = workspace;
    registry = workspace.registry();
    registry.onTrim(this::clear);
    prefix = step.prefix();
    expressions = step.expressions();
  }

  /** The field that a parser names, or null if nothing reads it. */
  @Nullable Field field(String name) {
    int hash = name.hashCode();
    int index = (hash ^ (hash >>> 10)) & (SLOTS - 1);
    Named named = byName[index];
    if (named == null || !named.name().equals(name)) {
      named = new Named(name, workspace.fieldIfRead(prefix + name));
      byName[index] = named;
      registry.count(name.length());
    }
    return named.field();
  }

  /** The same for the text of a {@code _NAME_n} group. */
  @Nullable Field field(byte[] bytes, int start, int end) {
    int hash = 0;
    for (int at = start; at < end; at++) {
      hash = 31 * hash + bytes[at];
    }
    int index = (hash ^ (hash >>> 16)) & (SLOTS - 1);
    Slot slot = byText[index];
    if (slot == null || !slot.text().is(bytes, start, end)) {
      String text = new String(bytes, start, end - start, UTF_8);
      slot = new Slot(new ByteText(text), workspace.fieldIfRead(prefix + name(text)));
      byText[index] = slot;
      registry.count(end - start);
    }
    return slot.field();
  }

  private void clear() {
    Arrays.fill(byName, null);
    Arrays.fill(byText, null);
  }

  private String name(String text) {
    String template = expressions.nameTemplate();
    if (template != null) {
      return template.replace(ExpressionList.NAME_PLACEHOLDER, text);
    }
    return expressions.isOf(Dialect.DISSECT) ? text : clean(text);
  }

  /** Keeps the word characters from the first letter on. A name without a letter stays whole. */
  private static String clean(String name) {
    StringBuilder clean = new StringBuilder();
    name.codePoints()
        .dropWhile(c -> !Word.LETTERS.contains(c))
        .filter(c -> c == '_' || Word.CHARACTERS.contains(c))
        .forEach(clean::appendCodePoint);
    return clean.isEmpty() ? name : clean.toString();
  }
}
