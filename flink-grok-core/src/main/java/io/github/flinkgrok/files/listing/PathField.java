package io.github.flinkgrok.files.listing;

import org.apache.flink.annotation.Internal;

/** A field whose value is a part of a path. */
@Internal
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record PathField(String name, byte[] path, int start, int end) {}
