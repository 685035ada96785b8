package io.github.flinkgrok.row;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.Parser;
import io.github.flinkgrok.parse.Table;
import io.github.flinkgrok.parse.TooManyRejectsException;
import io.github.flinkgrok.parse.plan.Binding;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** The end of a stream whose query does not read its rejects. */
class RejectCounterTest {
  private Instant now = Instant.parse("2026-01-01T00:00:00Z");

  private final RejectCounter counter =
      new RejectCounter(
          new Parser(
              Table.of(Binding.declared(Table.rowType("n INT, _error STRING")), "regex=(?<n>1)")
                  .project(0)
                  .plan()),
          RejectCounter.Scope.STREAM,
          () -> now);

  private void count(int rejects, int rows) {
    for (int i = 0; i < rejects; i++) {
      counter.count(new Reject("bad", Reason.NO_MATCH, "", new Place("", 1, 0)));
    }
    for (int i = 0; i < rows; i++) {
      counter.countRow();
    }
  }

  @Test
  void aFewRejectsAfterManyRowsPassEvenIfTheyBeginAnInterval() {
    count(1, 1000);
    now = now.plusSeconds(61);
    count(20, 0);

    assertThatCode(() -> counter.end("the input")).doesNotThrowAnyException();
  }

  @Test
  void moreRejectsThanTheRowsOfBothIntervalsFail() {
    count(1, 10);
    now = now.plusSeconds(61);
    count(20, 9);

    assertThatThrownBy(() -> counter.end("the input")).isInstanceOf(TooManyRejectsException.class);
  }
}
