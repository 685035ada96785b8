package io.github.flinkgrok.files.source;

import org.apache.flink.api.connector.source.SourceEvent;

/**
 * From a reader: its event time. It also asks for the news after the given poll.
 *
 * @param poll the latest that the reader has taken in; 0 for none
 * @param checkpoint the latest after which the reader has gone on; 0 for none
 * @param splitsReceived how many the enumerator has given it, so that a stale report can be told
 * @param lowest among the watermarks of its splits that are not quiet; the greatest long for none
 * @param highest that any of its splits has reached
 */
record ReaderReport(long poll, long checkpoint, long splitsReceived, long lowest, long highest)
    implements SourceEvent {}
