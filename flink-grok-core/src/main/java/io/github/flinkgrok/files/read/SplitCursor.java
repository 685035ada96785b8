package io.github.flinkgrok.files.read;

import static java.util.Objects.requireNonNull;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.breaker.Envelope;
import io.github.flinkgrok.files.content.FileText;
import io.github.flinkgrok.files.content.MissingFileException;
import io.github.flinkgrok.files.read.Position.Flush;
import io.github.flinkgrok.files.read.Position.Held;
import io.github.flinkgrok.files.tracking.Sighting;
import io.github.flinkgrok.row.InputHistory;
import io.github.flinkgrok.row.RowPipeline;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads one split, a batch at a time. Between its turns it is only a {@link Position}: the file is
 * closed, and the breaker and the pipeline serve other splits.
 */
final class SplitCursor<T> {
  private final ReadingTools<T> tools;
  private final BatchBuilder<T> batches;
  private final OpenLog file;
  private final FlushTimer timer;

  /** As of the last step that is complete, and that no replay has yet to get past. */
  private volatile LogSplit split;

  /** Null between turns. */
  private @Nullable Breaker breaker;

  /** As of the last step that is complete. */
  private Position live;

  /** What {@link #live} becomes once the current step is complete. */
  private Supplier<Position> afterStep = () -> live;

  private boolean finished;
  private long lastRowAt;

  SplitCursor(LogSplit split, ReadingTools<T> tools) {
    this.split = split;
    this.tools = tools;
    batches = tools.batches;
    file = new OpenLog(split.log(), tools.table.files(), tools.successors);
    timer = new FlushTimer(tools.table.files(), tools.table.breaker());
    live = split.position();
  }

  /** Any thread may ask. */
  LogSplit split() {
    return split;
  }

  boolean isFollowed() {
    return file.isFollowed();
  }

  /** Whether it has given all there is, and no more is expected soon. */
  boolean isQuiet(long now) {
    return !hasUnread() && !live.holdsText() && timer.isQuiet(file.log(), now);
  }

  /**
   * Whether it has given no row for a quiet period, as a growing file of tolerated rejects does.
   */
  boolean isWithoutRows(long now) {
    lastRowAt = lastRowAt == 0 ? now : lastRowAt;
    return !hasUnread()
        && now - lastRowAt
            > Math.max(
                tools.table.files().quietPeriod().toMillis(),
                2 * tools.table.breaker().flushTimeout().toMillis());
  }

  boolean hasUnread() {
    return offset() < file.log().seen();
  }

  /**
   * Whether its turn can end here at no great cost. A compressed file would be read from its start
   * again.
   */
  boolean canPause() {
    return !batches.isBrokenOff() && !batches.isReplaying() && !file.log().content().compressed();
  }

  void sighted(Sighting latest) throws IOException {
    file.sighted(latest);
    split = split.with(file.log());
  }

  /** Ends its turn. */
  void pause() throws IOException {
    file.close();
    breaker = null;
    live = split.position();
  }

  /** The next rows; null if there is nothing to do until a later poll, or for good. */
  @Nullable SplitUpdate<T> next(long now) throws IOException {

    RowBatch<T> rows = breaker != null && batches.isBrokenOff() ? batches.resume() : step(now);
    if (rows == null) {
      return null;
    }
    lastRowAt = rows.size() > 0 ? now : lastRowAt;
    LogSplit before = split;
    if (batches.isBrokenOff()) {
      return new SplitUpdate<>(
          before,
          rows,
          before.after(rows.progressAfter(rows.size() - 1)),
          SplitUpdate.Status.READING,
          overtaken());
    }
    live = afterStep.get();
    if (finished) {
      end(now);
    } else if (!batches.isReplaying()) {
      batches.resetProgress();
      split =
          new LogSplit(
              before.id(),
              file.log(),
              before.firstPath(),
              before.from(),
              before.to(),
              before.ranged(),
              tools.table.settings(),
              live);
    }
    return new SplitUpdate<>(
        before,
        rows,
        split,
        finished ? SplitUpdate.Status.FINISHED : SplitUpdate.Status.READING,
        overtaken());
  }

  private long overtaken() {
    boolean interleaved = tools.table.breaker().decoding().envelope() != Envelope.NONE;
    if (!interleaved || finished || breaker == null) {
      return SplitUpdate.NONE_OVERTAKEN;
    }
    return breaker.pendingOffset();
  }

  private @Nullable RowBatch<T> step(long now) throws IOException {
    if (live.flush().kind() != Flush.Kind.NONE) {
      return flush(live.flush(), now);
    }
    boolean rangeIsDone = breaker != null && breaker.isDone();
    if (!rangeIsDone && file.hasBytesFrom(offset())) {
      RowBatch<T> rows = read(now);
      if (rows != null) {
        return rows;
      }
    }
    if (rangeIsDone || (file.hasEnded() && !hasUnread())) {
      return flush(new Flush(Flush.Kind.END, 0), now);
    }
    if (file.hasEnded()) {
      new MissingFileException(file.log().named())
          .failOrSkip(tools.table.files().skipMissingFiles());
      tools.missingFiles.inc();
      return flush(new Flush(Flush.Kind.CUT_OFF, 0), now);
    }
    Flush due = hasUnread() ? Flush.NONE : timer.due(live, file.log(), now);
    boolean premature =
        due.kind() == Flush.Kind.LINE && Boolean.TRUE.equals(file.use(now, FileText::hasGrown));
    return due.kind() == Flush.Kind.NONE || premature ? null : flush(due, now);
  }

  private long offset() {
    long first = split.ranged() ? split.from() : 0;
    return live.offset() == Position.NOT_BEGUN ? first : live.offset();
  }

  private @Nullable RowBatch<T> read(long now) throws IOException {
    Breaker cutter = takeTurn(now, true);
    if (cutter == null) {
      return null;
    }
    Position from = live;
    byte[] chunk = batches.chunk(from.breaker());
    int kept = from.unfinishedLine().length;
    System.arraycopy(from.unfinishedLine(), 0, chunk, 0, kept);
    Integer count = file.read(from.offset(), chunk, kept, now);
    if (count == null) {
      return null;
    }
    tools.bytesIn.inc(count);
    int length = kept + count;
    int lineStart = tools.unfinishedLines.startIn(chunk, length);
    int fed = lineStart < 0 ? length : lineStart;
    boolean inLine = lineStart < 0 || (fed == 0 && from.held() == Held.HALF_A_LINE);
    afterStep =
        () ->
            position(
                cutter,
                from.offset() + count,
                Arrays.copyOfRange(chunk, fed, length),
                inLine ? Held.HALF_A_LINE : Held.EVENT);
    return batches.run(cutter, from.breaker(), sink -> cutter.feed(chunk, 0, fed, sink));
  }

  private RowBatch<T> flush(Flush flush, long now) throws IOException {
    boolean ends = flush.kind() == Flush.Kind.END || flush.kind() == Flush.Kind.CUT_OFF;
    if (breaker == null
        && ends
        && !live.holdsText()
        && !split.settings().equals(tools.table.settings())) {
      // An idle file must not make the job refuse another breaker for new ones.
      live = Position.at(live.offset(), live.history(), live.progress());
    }
    Breaker cutter = requireNonNull(takeTurn(now, false));
    if (!batches.isReplaying()) {
      split = split.at(split.position().with(flush, EventCount.NONE));
    }
    Position from = live;
    boolean withLine = flush.kind() == Flush.Kind.LINE || flush.kind() == Flush.Kind.END;
    byte[] line = withLine ? from.unfinishedLine() : new byte[0];
    afterStep =
        () -> {
          finished = ends;
          return position(
                  cutter,
                  from.offset(),
                  withLine ? new byte[0] : from.unfinishedLine(),
                  flush.kind() == Flush.Kind.STREAMS ? Held.EVENT : Held.NOTHING)
              .with(ends ? flush : Flush.NONE, EventCount.NONE);
        };
    return batches.run(
        cutter,
        from.breaker(),
        sink -> {
          cutter.feed(line, 0, line.length, sink);
          switch (flush.kind()) {
            case STREAMS -> cutter.flushQuietStreams(flush.before(), sink);
            case END, CUT_OFF -> cutter.finish(sink);
            default -> cutter.flush(sink);
          }
        });
  }

  /**
   * @param ifHeld what the breaker holds, if it holds anything
   */
  private Position position(Breaker cutter, long offset, byte[] unfinishedLine, Held ifHeld) {
    long pending = cutter.pendingOffset();
    boolean holds = pending < cutter.offset();
    boolean inOwnText =
        !split.ranged() || (pending > split.from() && batches.pipeline().history().anyRow());
    boolean restartable =
        inOwnText && split.to() == LogSplit.END && (!holds || tools.table.breaker().seekable());
    return new Position(
        offset,
        cutter.save(),
        unfinishedLine,
        holds ? ifHeld : Held.NOTHING,
        restartable ? pending : Position.NOT_BEGUN,
        batches.pipeline().history(),
        Flush.NONE,
        EventCount.NONE);
  }

  /**
   * Loads the position into a breaker and the pipeline, unless they have it.
   *
   * @return null if the file is needed for that, and has moved
   */
  private @Nullable Breaker takeTurn(long now, boolean toRead) throws IOException {
    tools.describe(split);
    if (breaker != null) {
      return breaker;
    }
    if (toRead && live.offset() == Position.NOT_BEGUN && split.ranged()) {
      InputHistory earlier = file.use(now, text -> earlierEvents(text).historyBefore(split.from()));
      if (earlier == null) {
        return null;
      }
      live = Position.at(Position.NOT_BEGUN, earlier, live.progress());
    }
    RestoredBreaker restored = RestoredBreaker.of(split.at(live), tools);
    breaker = restored.breaker();
    live = restored.position();
    batches.start(
        split.log().named().path().toString(),
        live.history(),
        split.ranged() ? 0 : split.from(),
        live.progress());
    return breaker;
  }

  private void end(long now) throws IOException {
    if (live.flush().kind() == Flush.Kind.CUT_OFF) {
      return;
    }
    batches.requireReplayed();
    if (file.isFollowed()) {
      return;
    }
    RowPipeline pipeline = batches.pipeline();
    String name = split.log().named().path().toString();
    pipeline.endRange(name);
    if (pipeline.lacksRow() && split.ranged()) {
      if (!Boolean.FALSE.equals(file.use(now, text -> earlierEvents(text).anyRowInFile()))) {
        return;
      }
    }
    pipeline.endFile(name);
  }

  private EarlierEvents earlierEvents(FileText text) {
    return new EarlierEvents(
        tools.table.breaker(), batches.pipeline(), text, file.log().content().start());
  }
}
