package io.github.flinkgrok.files.source;

import org.apache.flink.api.connector.source.SourceEvent;

/** To a reader: the source's watermark. */
record WatermarkNews(long watermark) implements SourceEvent {}
