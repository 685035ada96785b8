package io.github.flinkgrok.breaker.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.breaker.text.Search;
import io.github.flinkgrok.grok.ExpressionSpec;
import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;
import org.apache.flink.annotation.Internal;

/** A test of a stream, which chooses its rule. */
@Internal
public sealed interface Condition extends Serializable {
  /** The test, for one thread. */
  Predicate<Sample> compile();

  /** What a condition sees of a stream: its first characters, and its name. */
  record Sample(String raw, String source) {}

  /** The field that a test is about. A stream has only {@code _raw} and {@code source}. */
  record Subject(String name) implements Serializable {
    String of(Sample sample) {
      return name.equals("_raw") ? sample.raw() : sample.source();
    }
  }

  /** How a subject is compared with a text. */
  enum Comparison {
    EQUALS,
    STARTS_WITH,
    ENDS_WITH,
    INCLUDES
  }

  /** Holds if all parts do, and so if there are none. */
  record All(List<Condition> parts) implements Condition {
    @Override
    public Predicate<Sample> compile() {
      List<Predicate<Sample>> tests = parts.stream().map(Condition::compile).toList();
      return sample -> tests.stream().allMatch(test -> test.test(sample));
    }
  }

  /** Holds if any part does, and so not if there are none. */
  record Any(List<Condition> parts) implements Condition {
    @Override
    public Predicate<Sample> compile() {
      List<Predicate<Sample>> tests = parts.stream().map(Condition::compile).toList();
      return sample -> tests.stream().anyMatch(test -> test.test(sample));
    }
  }

  /** Holds if the other does not. */
  record Not(Condition other) implements Condition {
    @Override
    public Predicate<Sample> compile() {
      return other.compile().negate();
    }
  }

  /** Holds if the regex is found in the subject. */
  record Matches(Subject subject, ExpressionSpec regex) implements Condition {
    @Override
    public Predicate<Sample> compile() {
      Search search = new Search(regex);
      return sample -> {
        byte[] text = subject.of(sample).getBytes(UTF_8);
        return search.finds(text, 0, text.length, 0);
      };
    }
  }

  /** Holds if the subject is, starts with, ends with or includes the text. */
  record Compares(Subject subject, Comparison comparison, String text) implements Condition {
    @Override
    public Predicate<Sample> compile() {
      return sample ->
          switch (comparison) {
            case EQUALS -> subject.of(sample).equals(text);
            case STARTS_WITH -> subject.of(sample).startsWith(text);
            case ENDS_WITH -> subject.of(sample).endsWith(text);
            case INCLUDES -> subject.of(sample).contains(text);
          };
    }
  }
}
