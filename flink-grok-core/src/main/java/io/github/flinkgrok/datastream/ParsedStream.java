package io.github.flinkgrok.datastream;

import io.github.flinkgrok.datastream.parsing.ParseOperator;
import io.github.flinkgrok.event.Reject;
import org.apache.flink.annotation.PublicEvolving;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/** The two outputs of {@link GrokStreams#parse}, which may be taken in any order. */
@PublicEvolving
public final class ParsedStream<O> {
  private final SingleOutputStreamOperator<O> rows;

  ParsedStream(SingleOutputStreamOperator<O> rows) {
    this.rows = rows;
  }

  /** Also the operator, for its {@code uid}, name and parallelism. */
  public SingleOutputStreamOperator<O> rows() {
    return rows;
  }

  /**
   * The rejects, the breaker's too. They count as received only if the job goes on to use this
   * stream.
   */
  public DataStream<Reject> rejects() {
    return rows.getSideOutput(ParseOperator.REJECTS);
  }
}
