package io.github.flinkgrok.sql.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.breaker.Envelope;
import io.github.flinkgrok.breaker.settings.Decoding;
import io.github.flinkgrok.parse.plan.Column;
import io.github.flinkgrok.parse.plan.Plan;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.types.logical.RowType;

/**
 * All that the tasks of one scan need.
 *
 * @param watermarked whether the query makes watermarks, which it does not in batch mode
 */
record StreamPlan(BreakerSpec breaker, Plan columns, MessageLayout layout, boolean watermarked)
    implements Serializable {

  /** Whether an event can span messages. */
  static boolean joinsLines(BreakerSpec breaker) {
    return !breaker.choices().isEmpty()
        || switch (breaker.rule().cut().type()) {
          case NONE -> false;
          case LINE, JSON -> hasPartialLines(breaker);
          default -> true;
        };
  }

  static boolean hasPartialLines(BreakerSpec breaker) {
    Envelope envelope = breaker.decoding().envelope();
    return envelope == Envelope.CRI || envelope == Envelope.DOCKER;
  }

  /** Whether the table's watermark depends on a column that is parsed. */
  static boolean hasRowTime(Plan columns) {
    return columns.columns.stream().anyMatch(Column::rowTime);
  }

  /** The breaker for {@link InputLine}s, which are out of a shipper's JSON already. */
  BreakerSpec lineBreaker() {
    Decoding decoding = breaker.decoding();
    if (decoding.envelope() != Envelope.JSON) {
      return breaker;
    }
    return new BreakerSpec(
        new Decoding(
            UTF_8.name(),
            decoding.replaceInvalid(),
            Envelope.NONE,
            "",
            List.of(),
            decoding.stripAnsi()),
        breaker.choices(),
        breaker.rule(),
        breaker.flushTimeout(),
        breaker.wanted());
  }

  RowType producedType() {
    List<RowType.RowField> fields = new ArrayList<>(columns.rowType().getFields());
    fields.addAll(layout.selectedFields());
    return new RowType(false, fields);
  }
}
