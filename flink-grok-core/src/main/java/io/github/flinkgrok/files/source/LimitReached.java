package io.github.flinkgrok.files.source;

import org.apache.flink.api.connector.source.SourceEvent;

/** From a reader: it has given as many rows as the query can use. */
record LimitReached() implements SourceEvent {}
