package io.github.flinkgrok.sql.stream;

import io.github.flinkgrok.datastream.EventCopy;
import org.jspecify.annotations.Nullable;

/**
 * What is joined: a message, or the text out of a shipper's JSON.
 *
 * @param key its source, such as a pod in a partition
 * @param text null if the message is a reject
 * @param envelope the shipper's fields, with the reject if it is one; null for a plain message
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record InputLine(String key, byte @Nullable [] text, @Nullable EventCopy envelope) {}
