package io.github.flinkgrok.files;

import java.util.Map;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.base.source.reader.SingleThreadMultiplexSourceReaderBase;
import org.apache.flink.core.io.InputStatus;

/** Emits the rows of its splits, tells the enumerator their watermark, and emits the source's. */
final class LogSourceReader<T>
    extends SingleThreadMultiplexSourceReaderBase<
        SplitFetcher.Cursor<T>, T, LogSplit, SplitProgress<T>> {

  private final EventTime<T> eventTime;
  private long announced = Long.MIN_VALUE;
  private long emitted = Long.MIN_VALUE;

  LogSourceReader(SourceReaderContext context, SplitOpener<T> opener, EventTime<T> eventTime) {
    super(
        () -> new SplitFetcher<>(opener),
        (cursor, output, split) -> split.emit(cursor.batch, output),
        context.getConfiguration(),
        context);
    this.eventTime = eventTime;
  }

  @Override
  public void start() {
    askIfIdle();
  }

  @Override
  public InputStatus pollNext(ReaderOutput<T> output) throws Exception {
    if (announced > emitted) {
      emitted = announced;
      output.emitWatermark(new Watermark(emitted));
    }
    return super.pollNext(output);
  }

  @Override
  public void handleSourceEvents(SourceEvent event) {
    announced = ((WatermarkEvent) event).watermark();
    splitFetcherManager.getQueue().notifyAvailable();
  }

  @Override
  protected SplitProgress<T> initializedState(LogSplit split) {
    return new SplitProgress<>(
        split, eventTime.ofSplit(() -> getNumberOfCurrentlyAssignedSplits() == 1));
  }

  @Override
  protected LogSplit toSplitType(String id, SplitProgress<T> progress) {
    return progress.remainder();
  }

  @Override
  protected void onSplitFinished(Map<String, SplitProgress<T>> finished) {
    finished.values().forEach(SplitProgress::finish);
    askIfIdle();
  }

  private void askIfIdle() {
    if (getNumberOfCurrentlyAssignedSplits() == 0) {
      eventTime.reportReached();
      context.sendSplitRequest();
    }
  }
}
