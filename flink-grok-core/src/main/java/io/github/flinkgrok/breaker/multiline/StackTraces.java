package io.github.flinkgrok.breaker.multiline;

import io.github.flinkgrok.breaker.multiline.TraceLines.Kind;
import io.github.flinkgrok.breaker.text.Emitter;
import io.github.flinkgrok.breaker.text.LineHandler;
import io.github.flinkgrok.breaker.text.PendingEvent;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.decode.Stage;
import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.regex.text.Scan;
import java.util.List;
import java.util.function.Predicate;
import org.apache.flink.annotation.Internal;

/**
 * Joins a whole stack trace to the line before it.
 *
 * <p>An exception's message can take several lines that look like any others. They stay undecided
 * until a frame proves them part of the trace, or something else makes them events of their own.
 * Python writes the message after the frames, so there it is the next log record that ends it.
 */
@Internal
public final class StackTraces implements LineHandler {
  private static final int MOST_UNDECIDED_LINES = 50;
  private static final String PYTHON_START = "Traceback (most recent call last):";

  /** What the pending event ends in. */
  private enum Phase {
    TEXT,
    MESSAGE,
    FRAMES,
    PYTHON_FRAMES,
    PYTHON_MESSAGE,
    GO_FRAMES
  }

  /** Saved state holds an index into this list. */
  private static final List<Phase> PHASES = List.of(Phase.values());

  private final TraceLines lines = new TraceLines();
  private final Emitter emitter;
  private final PendingEvent pending;
  private final int limit;
  private final Bytes undecided = new Bytes();
  private final TextSpan span = new TextSpan();
  private Phase phase = Phase.TEXT;

  /** Whether the pending event's first line begins like a log record. */
  private boolean inRecord;

  private int undecidedLines;
  private long undecidedPosition;
  private long linesBeforeUndecided;

  public StackTraces(Emitter emitter) {
    this.emitter = emitter;
    this.pending = new PendingEvent(emitter, emitter::emit);
    this.limit = emitter.maxEventBytes();
  }

  /** A test that is false for the lines that continue an event wherever they stand. */
  public static Predicate<TextSpan> mayStartEvent() {
    return new TraceLines()::mayStartEvent;
  }

  @Override
  public void line(TextSpan line) {
    if (undecidedLines == MOST_UNDECIDED_LINES || undecided.length() > limit) {
      settle(false);
    }
    if (place(line)) {
      pending.addLine(line, true);
      return;
    }
    if (undecidedLines++ == 0) {
      undecidedPosition = line.position;
      linesBeforeUndecided = line.linesBefore;
    }
    undecided.add(line.bytes, line.start, line.end);
    undecided.add('\n');
  }

  @Override
  public void piece(TextSpan piece, boolean first, boolean last) {
    if (first && !place(piece)) {
      settle(false);
      pending.endUncounted();
    }
    pending.addLine(piece, last);
  }

  /**
   * Ends the pending event if the line starts another. Returns false if that cannot be told yet.
   */
  private boolean place(TextSpan line) {
    Kind kind = line.isBlank() ? Kind.INDENTED : lines.kindOf(line, !emitter.cutsAsVersion1());
    if (phase == Phase.PYTHON_FRAMES && kind != Kind.RECORD && kind != Kind.PYTHON_START) {
      if (!line.isIndented() && !line.isBlank()) {
        boolean hasMessage = Scan.until(line.bytes, line.start, line.end, ':') < line.end;
        phase = hasMessage || emitter.cutsAsVersion1() ? Phase.PYTHON_MESSAGE : Phase.FRAMES;
      }
      return true;
    }
    return switch (kind) {
      case RECORD -> startEvent(line, true);
      case FRAME, PHP_FRAME -> continueTrace(Phase.FRAMES);
      case CAUSE, PHP_CAUSE -> continueTrace(Phase.MESSAGE);
      case PYTHON_CHAIN -> continueTrace(Phase.TEXT);
      case GOROUTINE -> continueTrace(Phase.GO_FRAMES);
      case PYTHON_START -> startTrace(Phase.PYTHON_FRAMES);
      // Straight after another it is either part of that one's message, or an event by itself.
      case EXCEPTION -> (phase != Phase.MESSAGE || undecidedLines > 0) && startTrace(Phase.MESSAGE);
      case POSSIBLE_EXCEPTION -> {
        if (phase != Phase.MESSAGE) {
          startTrace(Phase.MESSAGE);
        }
        yield false;
      }
      case INDENTED -> undecidedLines == 0;
      case GO_CALL, OTHER ->
          switch (phase) {
            case MESSAGE -> false;
            case PYTHON_MESSAGE -> inRecord && !emitter.cutsAsVersion1() && continueTrace(phase);
            default ->
                (kind == Kind.GO_CALL && phase == Phase.GO_FRAMES) || startEvent(line, false);
          };
    };
  }

  private boolean startEvent(TextSpan line, boolean isRecord) {
    settle(phase == Phase.PYTHON_MESSAGE && !emitter.cutsAsVersion1());
    pending.endUncounted();
    inRecord = isRecord;
    int tail = line.end - PYTHON_START.length();
    boolean python =
        tail >= line.start && Scan.startsWith(line.bytes, tail, line.end, PYTHON_START);
    boolean php = !emitter.cutsAsVersion1() && lines.startsPhpMessage(line);
    phase = python ? Phase.PYTHON_FRAMES : php ? Phase.MESSAGE : Phase.TEXT;
    return true;
  }

  /** A trace joins the line before it, unless that line ends another trace. */
  private boolean startTrace(Phase next) {
    settle(false);
    if (phase != Phase.TEXT) {
      pending.endUncounted();
      inRecord = false;
    }
    phase = next;
    return true;
  }

  private boolean continueTrace(Phase next) {
    settle(true);
    phase = next;
    return true;
  }

  private void settle(boolean partOfTrace) {
    byte[] bytes = undecided.array();
    for (int i = 0, start = 0; i < undecidedLines; i++, start = span.end + 1) {
      int end = Scan.until(bytes, start, undecided.length(), '\n');
      span.set(bytes, start, end, undecidedPosition + start, linesBeforeUndecided + i);
      if (!partOfTrace && !span.isBlank() && !span.isIndented()) {
        pending.endUncounted();
        phase = Phase.TEXT;
        inRecord = false;
      }
      pending.addLine(span, true);
    }
    undecided.clear();
    undecidedLines = 0;
  }

  @Override
  public void flush(boolean last) {
    settle(false);
    pending.endUncounted();
    phase = Phase.TEXT;
    inRecord = false;
  }

  @Override
  public long held() {
    return Math.min(pending.held(), undecidedLines == 0 ? Stage.NOTHING : undecidedPosition);
  }

  @Override
  public void state(StageState state) {
    phase = state.choice(phase, PHASES);
    inRecord = state.version() > 1 && state.flag(inRecord);
    state.bytes(undecided);
    undecidedLines = state.count(undecidedLines);
    undecidedPosition = state.number(undecidedPosition);
    linesBeforeUndecided = state.number(linesBeforeUndecided);
    pending.state(state);
  }
}
