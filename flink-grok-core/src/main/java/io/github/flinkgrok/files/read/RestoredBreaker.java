package io.github.flinkgrok.files.read;

import static io.github.flinkgrok.event.Messages.printable;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.breaker.BreakerSpec;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A breaker that stands at a split's position. If the options have changed since that was saved, it
 * goes on exactly or not at all.
 *
 * @param position the split's, or an earlier one from which a pending event is read again
 */
record RestoredBreaker(Breaker breaker, Position position) {
  static RestoredBreaker of(LogSplit split, ReadingTools<?> tools) throws IOException {
    BreakerSpec spec = tools.table.breaker();
    String name = split.log().named().path().toString();
    Position saved = split.position();
    boolean changed =
        !split.settings().isEmpty() && !split.settings().equals(tools.table.settings());
    boolean restartable =
        saved.restartOffset() != Position.NOT_BEGUN && saved.progress().events() == 0;
    // Neighbouring ranges have to agree on the line at which one ends and the next begins.
    if (split.ranged() && (!spec.seekable() || (changed && !restartable))) {
      throw refusal(split, tools, null);
    }
    Breaker breaker =
        split.ranged() ? spec.newBreaker(name, split.from(), split.to()) : tools.wholeFileBreaker;
    breaker.setSource(name);
    if (saved.breaker().length == 0) {
      return afresh(breaker, split, saved.offset(), saved);
    }
    try {
      breaker.restore(saved.breaker());
      return new RestoredBreaker(breaker, saved);
    } catch (IOException e) {
      if (!restartable || !spec.seekable()) {
        throw refusal(split, tools, e);
      }
      return afresh(breaker, split, saved.restartOffset(), saved);
    }
  }

  private static RestoredBreaker afresh(
      Breaker breaker, LogSplit split, long offset, Position saved) {
    long textStart = split.log().content().start();
    if (!split.ranged()) {
      breaker.reset();
    }
    if (offset != Position.NOT_BEGUN) {
      breaker.startAt(offset);
    } else if (textStart > 0 && (!split.ranged() || split.from() == textStart)) {
      breaker.startAt(textStart);
    }
    return new RestoredBreaker(
        breaker,
        new Position(
            breaker.offset(),
            breaker.save(),
            new byte[0],
            Position.Held.NOTHING,
            Position.NOT_BEGUN,
            saved.history(),
            saved.breaker().length == 0 ? saved.flush() : Position.Flush.NONE,
            saved.progress()));
  }

  private static IOException refusal(
      LogSplit split, ReadingTools<?> tools, @Nullable IOException cause) {
    String why =
        "it was being read with %s, and the options now say %s"
            .formatted(
                split.settings().isEmpty() ? "other options" : split.settings(),
                tools.table.settings());
    IOException refusal =
        BatchBuilder.cannotResume(split.log().named().path().toString(), printable(why));
    refusal.initCause(cause);
    return refusal;
  }
}
