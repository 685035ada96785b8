package io.github.flinkgrok.breaker.multiline;

import io.github.flinkgrok.breaker.settings.BreakerSettings;
import io.github.flinkgrok.breaker.settings.Rule;
import io.github.flinkgrok.breaker.text.BreakerInput;
import io.github.flinkgrok.breaker.text.Emitter;
import io.github.flinkgrok.breaker.text.PendingEvent;
import io.github.flinkgrok.breaker.text.Search;
import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.decode.LineEnds;
import io.github.flinkgrok.decode.Origin;
import io.github.flinkgrok.decode.Stage;
import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.regex.Matcher;
import io.github.flinkgrok.regex.Outcome;
import io.github.flinkgrok.regex.interpret.Interpreter;
import io.github.flinkgrok.regex.text.Scan;
import io.github.flinkgrok.regex.text.Utf8;
import java.util.Objects;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Breaks at each match of a regex, and drops the match. Text is passed on as soon as no match can
 * start in it. A match that is still undecided after the event limit, or 64 KiB if that is more, is
 * decided as if the input ended there.
 */
@Internal
public final class RegexBreaks implements Stage {
  private static final int LEAST_REACH = 64 * 1024;
  private static final int LOOK_BEHIND_BYTES = 1024;
  private static final int SLICE_BYTES = 8 * 1024;

  /**
   * A longer undecided text is searched again only when it has doubled, which keeps time linear.
   */
  private static final int ALWAYS_SEARCHED_BYTES = 64;

  /** ASCII's substitute character. */
  private static final int INVALID = 0x1A;

  private final Search search;
  private final int reach;
  private final Stage lineEnds;
  private @Nullable Events events;

  /** The undecided text, from {@link #from} on, after some that look-behind may need. */
  private final Bytes text = new Bytes();

  /** The text's whole characters, with invalid bytes replaced, so that none hides a line end. */
  private final Bytes searched = new Bytes();

  private long position;
  private int from;
  private int retryLength;
  private boolean afterEmptyMatch;

  /** The steps that searches have taken beyond the share of the text that they decided. */
  private long excessSteps;

  public RegexBreaks(BreakerInput input, Origin origin, Rule rule, BreakerSettings.Regex settings) {
    this.search = new Search(settings.regex());
    this.reach = Math.max(LEAST_REACH, rule.maxEventBytes());
    this.lineEnds = new LineEnds(origin, lf -> events = new Events(new Emitter(input, lf, rule)));
  }

  @Override
  public void accept(byte[] bytes, int start, int end) {
    for (int i = start; i < end; ) {
      int count = Math.min(Math.min(end - i, SLICE_BYTES), Math.max(0, reach - undecided()));
      text.add(bytes, i, i + count);
      i += count;
      if (undecided() >= Math.min(retryLength, reach)) {
        decide(false);
      }
      if (undecided() >= reach) {
        decide(true);
      }
    }
  }

  private int undecided() {
    return text.length() - from;
  }

  private void decide(boolean all) {
    mirror(all);
    long stepsBefore = steps();
    int fromBefore = from;
    // Each search of the undecided text is bounded. This bounds how often it is searched in vain.
    if (excessSteps > Interpreter.stepLimit(undecided()) || !breakAtMatches(all)) {
      pass(searched.length(), false);
      events().rejectForLimit();
      excessSteps = 0;
    } else {
      long share = Interpreter.STEPS_PER_BYTE * (from - fromBefore);
      excessSteps = Math.max(0, excessSteps + steps() - stepsBefore - share);
    }
    retryLength = undecided() > ALWAYS_SEARCHED_BYTES ? 2 * undecided() : 0;
    int unneeded = from - LOOK_BEHIND_BYTES;
    if (unneeded > LOOK_BEHIND_BYTES + undecided()) {
      text.dropFirst(unneeded);
      searched.dropFirst(unneeded);
      position += unneeded;
      from -= unneeded;
    }
  }

  /** Returns false if the matcher reached its limit. */
  private boolean breakAtMatches(boolean all) {
    Matcher matcher = search.matcher;
    byte[] bytes = searched.array();
    int start = Math.max(0, from - LOOK_BEHIND_BYTES);
    int end = searched.length();
    for (boolean first = true; from < end; first = false) {
      if (afterEmptyMatch) {
        afterEmptyMatch = false;
        pass(Utf8.nextCharacter(bytes, from, end), false);
      }
      Outcome outcome =
          !first
              ? matcher.searchAgain(bytes, start, end, from)
              : all
                  ? matcher.search(bytes, start, end, from)
                  : matcher.searchPartial(bytes, start, end, from);
      if (outcome != Outcome.MATCH) {
        pass(outcome == Outcome.NEEDS_MORE ? matcher.resumeAt() : end, false);
        return outcome != Outcome.LIMIT;
      }
      pass(matcher.start(0), false);
      events().pending.end();
      afterEmptyMatch = matcher.end(0) == from;
      pass(matcher.end(0), true);
    }
    return true;
  }

  /** The interpreter's steps so far. */
  long steps() {
    return search.matcher.steps();
  }

  private void mirror(boolean all) {
    byte[] bytes = text.array();
    int end = text.length();
    while (searched.length() < end) {
      int invalid = Scan.invalid(bytes, searched.length(), end);
      searched.add(bytes, searched.length(), invalid);
      boolean mayBeCompleted =
          !all
              && invalid >= from
              && end - invalid < 4
              && Utf8.nextCharacter(bytes, invalid, end) == end;
      if (invalid == end || mayBeCompleted) {
        return;
      }
      searched.add(INVALID);
    }
  }

  private void pass(int upTo, boolean dropped) {
    events().dropping = dropped;
    lineEnds.accept(text.array(), from, upTo);
    from = upTo;
  }

  private Events events() {
    return Objects.requireNonNull(events);
  }

  @Override
  public void flush(boolean last) {
    decide(true);
    lineEnds.flush(last);
  }

  @Override
  public long held() {
    return Math.min(lineEnds.held(), undecided() == 0 ? NOTHING : position + from);
  }

  @Override
  public void state(StageState state) {
    state.bytes(text);
    searched.clear();
    position = state.number(position);
    from = state.count(from);
    retryLength = state.count(retryLength);
    afterEmptyMatch = state.flag(afterEmptyMatch);
    excessSteps = state.version() > 1 ? state.number(excessSteps) : 0;
    lineEnds.state(state);
  }

  /** Takes all of the text, the matches too, so that positions and lines are counted. */
  private static final class Events implements Stage {
    private final Emitter emitter;
    private final PendingEvent pending;
    private boolean dropping;

    Events(Emitter emitter) {
      this.emitter = emitter;
      this.pending = new PendingEvent(emitter, emitter::emit);
    }

    void rejectForLimit() {
      pending.end(text -> emitter.matchLimit(text, "breaker.regex"));
    }

    @Override
    public void accept(byte[] bytes, int start, int end) {
      if (dropping) {
        pending.skip(bytes, start, end);
      } else {
        pending.add(bytes, start, end);
      }
    }

    @Override
    public void flush(boolean last) {
      pending.end();
    }

    @Override
    public long held() {
      return pending.held();
    }

    @Override
    public void state(StageState state) {
      pending.state(state);
    }
  }
}
