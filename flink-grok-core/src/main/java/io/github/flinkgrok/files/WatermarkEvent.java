package io.github.flinkgrok.files;

import org.apache.flink.api.connector.source.SourceEvent;

/** From a reader: the watermark of the last split that it holds. To a reader: the source's. */
record WatermarkEvent(long watermark) implements SourceEvent {}
