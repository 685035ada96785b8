package io.github.flinkgrok.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.GrokSpec;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.parse.plan.Binding;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.row.RowDataSink;
import java.io.IOException;
import java.io.Serializable;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.apache.flink.util.InstantiationUtil;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/**
 * A spec and columns, run on text as a file would be. Options are written {@code key=value},
 * without {@code grok.}. A row is shown as its values between bars, and a reject as its error.
 */
public record Table(GrokSpec spec, Plan plan) {
  public static Table of(String columns, String... options) {
    return of(Binding.declared(rowType(columns)), options);
  }

  public static Table derived(String... options) {
    return of(Binding.derived(), options);
  }

  public static Table of(Binding binding, String... options) {
    return of(binding, spec(options));
  }

  /** Spec and plan travel to a cluster, so every test runs on copies made that way. */
  public static Table of(Binding binding, GrokSpec spec) {
    return new Table(shipped(spec), shipped(ResolvedSpec.of(spec).bind(binding)));
  }

  public static GrokSpec spec(String... options) {
    Map<String, String> values = new HashMap<>();
    for (String option : options) {
      int equals = option.indexOf('=');
      values.put("grok." + option.substring(0, equals), option.substring(equals + 1));
    }
    return GrokSpec.fromOptions(values, BreakerType.LINE);
  }

  public static RowType rowType(String columns) {
    return (RowType) LogicalTypeParser.parse("ROW<" + columns + ">", Table.class.getClassLoader());
  }

  public static void assertRefused(ThrowingCallable planning, String... words) {
    assertThatThrownBy(planning).isInstanceOf(SpecException.class).hasMessageContainingAll(words);
  }

  public Table project(int... positions) {
    return new Table(spec, plan.project(positions));
  }

  public String columns() {
    return String.join(
        ", ",
        plan.rowType().getFields().stream()
            .map(field -> field.getName() + " " + field.getType().asSummaryString())
            .toList());
  }

  public List<String> rows(String... lines) {
    return rows(new Parser(plan), lines);
  }

  public List<String> rows(Parser parser, String... lines) {
    return run(parser, String.join("\n", lines).getBytes(UTF_8)).stream().map(this::show).toList();
  }

  public String row(String line) {
    return String.join("\n", rows(line));
  }

  /** Each result is a RowData, or a Reject if the plan has no column for it. */
  public List<Object> run(Parser parser, byte[] input) {
    List<Object> results = new ArrayList<>();
    RowDataSink sink = new RowDataSink(plan.rowType());
    EventSink events =
        new EventSink() {
          @Override
          public void event(Event event) {
            Reject reject = parser.parse(event, sink);
            if (reject == null) {
              results.add(sink.row());
            } else {
              reject(reject);
            }
          }

          @Override
          public void reject(Reject reject) {
            if (plan.rejectsReceived()) {
              parser.writeReject(reject, sink);
              results.add(sink.row());
            } else {
              results.add(reject);
            }
          }
        };
    Breaker breaker =
        ResolvedSpec.of(spec).breaker().forFields(plan.wantedFields()).newBreaker("test.log");
    breaker.feed(input, 0, input.length, events);
    breaker.finish(events);
    return results;
  }

  public String show(Object result) {
    return result instanceof Reject reject
        ? reject.error()
        : fields((RowData) result, plan.rowType());
  }

  private static String fields(RowData row, LogicalType type) {
    StringJoiner values = new StringJoiner("|");
    for (int i = 0; i < row.getArity(); i++) {
      LogicalType field = type.getChildren().get(i).copy(true);
      values.add(show(RowData.createFieldGetter(field, i).getFieldOrNull(row), field));
    }
    return values.toString();
  }

  private static String show(Object value, LogicalType type) {
    if (value == null) {
      return "NULL";
    }
    return switch (type.getTypeRoot()) {
      case ROW -> "(" + fields((RowData) value, type) + ")";
      case ARRAY -> elements((ArrayData) value, type.getChildren().get(0)).toString();
      case MAP -> entries((MapData) value, type);
      case BINARY, VARBINARY -> Arrays.toString((byte[]) value);
      case DATE -> LocalDate.ofEpochDay((int) value).toString();
      case TIME_WITHOUT_TIME_ZONE -> LocalTime.ofNanoOfDay((int) value * 1_000_000L).toString();
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> ((TimestampData) value).toInstant().toString();
      default -> value.toString();
    };
  }

  private static String entries(MapData map, LogicalType type) {
    List<String> keys = elements(map.keyArray(), type.getChildren().get(0));
    List<String> values = elements(map.valueArray(), type.getChildren().get(1));
    StringJoiner entries = new StringJoiner(", ", "{", "}");
    for (int i = 0; i < map.size(); i++) {
      entries.add(keys.get(i) + "=" + values.get(i));
    }
    return entries.toString();
  }

  private static List<String> elements(ArrayData array, LogicalType type) {
    List<String> elements = new ArrayList<>();
    for (int i = 0; i < array.size(); i++) {
      elements.add(
          show(ArrayData.createElementGetter(type.copy(true)).getElementOrNull(array, i), type));
    }
    return elements;
  }

  private static <T extends Serializable> T shipped(T object) {
    try {
      return InstantiationUtil.clone(object);
    } catch (IOException | ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }
}
