package io.github.flinkgrok.files.source;

import io.github.flinkgrok.files.tracking.Sighting;
import java.util.List;
import org.apache.flink.api.connector.source.SourceEvent;

/**
 * To a reader: what the polls have found since it was last told.
 *
 * @param poll the number of the latest poll, from 1
 * @param complete whether these are all the logs there are
 * @param more whether another page of the same news follows. An RPC message has a limited size
 */
record PollNews(long poll, long time, List<Sighting> sightings, boolean complete, boolean more)
    implements SourceEvent {}
