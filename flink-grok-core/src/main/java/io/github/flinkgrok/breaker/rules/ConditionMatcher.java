package io.github.flinkgrok.breaker.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.breaker.rules.Condition.Subject;
import io.github.flinkgrok.breaker.text.Search;
import io.github.flinkgrok.regex.Outcome;
import io.github.flinkgrok.regex.text.Scan;
import io.github.flinkgrok.regex.text.Utf8;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;

/**
 * Evaluates a condition on views of UTF-8 bytes, without allocating. For one thread. Give each of
 * {@link Condition#fields} a value, by its index in that list, and then call {@link #test}.
 */
@Internal
public final class ConditionMatcher {
  private final List<String> fields;
  private final Value[] values;
  private final Test root;

  @FunctionalInterface
  private interface Test {
    Outcome run();
  }

  /** A field that is not set is also empty. */
  private static final class Value {
    boolean isSet;
    byte[] bytes = {};
    int start;
    int end;

    boolean holdsAt(int at, byte[] text) {
      return at >= start
          && text.length <= end - at
          && Arrays.equals(bytes, at, at + text.length, text, 0, text.length);
    }

    /** The index in the array at which the text first occurs, or -1. */
    int find(byte[] text) {
      if (text.length == 0) {
        return isSet ? start : -1;
      }
      for (int at = start; (at = Scan.until(bytes, at, end, text[0] & 0xFF)) < end; at++) {
        if (holdsAt(at, text)) {
          return at;
        }
      }
      return -1;
    }

    /** As JavaScript's, which counts a character of four bytes twice. */
    int indexOf(byte[] text) {
      int found = find(text);
      int units = 0;
      for (int at = start; at < found; at++) {
        units += Utf8.isContinuation(bytes[at]) ? 0 : (bytes[at] & 0xFF) >= 0xF0 ? 2 : 1;
      }
      return found < 0 ? -1 : units;
    }

    int compareWith(byte[] other, int from, int to) {
      return Arrays.compareUnsigned(bytes, start, end, other, from, to);
    }
  }

  public ConditionMatcher(Condition condition) {
    this.fields = condition.fields();
    this.values = Stream.generate(Value::new).limit(fields.size()).toArray(Value[]::new);
    this.root = compile(condition);
  }

  /** The same as {@link Condition#fields}. */
  public List<String> fields() {
    return fields;
  }

  public void set(int field, byte[] bytes, int start, int end) {
    Value value = values[field];
    value.isSet = true;
    value.bytes = bytes;
    value.start = start;
    value.end = end;
  }

  public void unset(int field) {
    Value value = values[field];
    value.isSet = false;
    value.end = value.start;
  }

  /**
   * MATCH, NO_MATCH, or LIMIT if the answer depends on a regex that reached the matcher's limit.
   */
  public Outcome test() {
    return root.run();
  }

  private Test compile(Condition condition) {
    if (condition instanceof Condition.All all) {
      return series(all.parts(), Outcome.NO_MATCH);
    } else if (condition instanceof Condition.Any any) {
      return series(any.parts(), Outcome.MATCH);
    } else if (condition instanceof Condition.Not not) {
      Test other = compile(not.other());
      return () -> opposite(other.run());
    } else if (condition instanceof Condition.Same same) {
      Value a = value(same.left());
      Value b = value(same.right());
      return () -> outcome(a.isSet == b.isSet && a.compareWith(b.bytes, b.start, b.end) == 0);
    }
    Condition.FieldTest test = (Condition.FieldTest) condition;
    Value value = value(test.subject());
    if (test instanceof Condition.Matches matches) {
      Search search = new Search(matches.regex());
      return () ->
          value.isSet
              ? search.matcher.search(value.bytes, value.start, value.end, value.start)
              : Outcome.NO_MATCH;
    } else if (test instanceof Condition.OrdersIndex index) {
      byte[] text = index.text().getBytes(UTF_8);
      return () ->
          outcome(index.order().holds(Integer.compare(value.indexOf(text), index.index())));
    }
    BooleanSupplier holds = whenSet(test, value);
    return () -> outcome(value.isSet && holds.getAsBoolean());
  }

  /** One part with the decisive outcome settles the series, even after one that reached a limit. */
  private Test series(List<Condition> conditions, Outcome decisive) {
    Test[] parts = conditions.stream().map(this::compile).toArray(Test[]::new);
    if (parts.length == 1) {
      return parts[0];
    }
    return () -> {
      Outcome result = opposite(decisive);
      for (Test part : parts) {
        Outcome outcome = part.run();
        if (outcome == decisive) {
          return decisive;
        }
        result = outcome == Outcome.LIMIT ? outcome : result;
      }
      return result;
    };
  }

  private static BooleanSupplier whenSet(Condition.FieldTest test, Value value) {
    if (test instanceof Condition.Compares compares) {
      byte[] text = compares.text().getBytes(UTF_8);
      return switch (compares.comparison()) {
        case EQUALS ->
            () -> value.end - value.start == text.length && value.holdsAt(value.start, text);
        case STARTS_WITH -> () -> value.holdsAt(value.start, text);
        case ENDS_WITH -> () -> value.holdsAt(value.end - text.length, text);
        case INCLUDES -> () -> value.find(text) >= 0;
      };
    } else if (test instanceof Condition.OrdersText orders) {
      byte[] text = orders.text().getBytes(UTF_8);
      return () -> orders.order().holds(value.compareWith(text, 0, text.length));
    } else if (test instanceof Condition.OrdersNumber orders) {
      byte[] digits = orders.number().toString().getBytes(UTF_8);
      DecimalText constant = new DecimalText();
      constant.read(digits, 0, digits.length);
      DecimalText number = new DecimalText();
      return () ->
          number.read(value.bytes, value.start, value.end)
              && orders.order().holds(number.compareWith(constant));
    }
    return test instanceof Condition.IsFilled ? () -> value.end > value.start : () -> true;
  }

  private Value value(Subject subject) {
    return values[fields.indexOf(subject.name())];
  }

  private static Outcome outcome(boolean holds) {
    return holds ? Outcome.MATCH : Outcome.NO_MATCH;
  }

  private static Outcome opposite(Outcome outcome) {
    return outcome == Outcome.LIMIT ? outcome : outcome(outcome == Outcome.NO_MATCH);
  }
}
