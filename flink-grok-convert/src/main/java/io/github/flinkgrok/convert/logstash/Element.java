package io.github.flinkgrok.convert.logstash;

import io.github.flinkgrok.convert.source.Line;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a section of a pipeline holds: a plugin, or a conditional. */
sealed interface Element permits Plugin, Element.Conditional {
  /** The plugins in it, at any depth. */
  Stream<Plugin> plugins();

  /** An {@code if} with its {@code else if}s and its {@code else}. */
  record Conditional(List<Case> cases) implements Element {
    @Override
    public Stream<Plugin> plugins() {
      return cases.stream().flatMap(each -> each.body().stream()).flatMap(Element::plugins);
    }
  }

  /**
   * One branch of a conditional.
   *
   * @param condition null for an {@code else}
   */
  record Case(Line line, @Nullable Syntax condition, List<Element> body) {}

  /** A condition, or an operand in one. */
  sealed interface Syntax {}

  /** Such as {@code and}, {@code ==} or {@code not in}; {@code !} has one operand. */
  record Operation(String operator, List<Syntax> operands) implements Syntax {}

  record FieldReference(String written) implements Syntax {}

  record StringLiteral(String text) implements Syntax {}

  record NumberLiteral(String text) implements Syntax {}

  record RegexLiteral(String body) implements Syntax {}

  record ListLiteral(List<Syntax> items) implements Syntax {}
}
