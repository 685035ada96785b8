package io.github.flinkgrok.examples;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.GrokSpec;
import io.github.flinkgrok.datastream.Columns;
import io.github.flinkgrok.datastream.GrokStreams;
import io.github.flinkgrok.datastream.StreamEvent;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;
import picocli.CommandLine.Command;

/**
 * Joins stack traces between two SQL steps, since no table can join across its rows. Each trace's
 * pod, time, exception and root cause go to {@code traces}.
 */
@Command(name = "TracesInSql")
public final class TracesInSql extends Job {
  public static void main(String... arguments) throws Exception {
    new TracesInSql().start(arguments);
  }

  @Override
  void run() throws Exception {
    StreamExecutionEnvironment env = environment();
    StreamTableEnvironment tables = StreamTableEnvironment.create(env);
    tables.createTemporaryTable(
        "log",
        TableDescriptor.forConnector("filesystem")
            .schema(Schema.newBuilder().column("pod", "STRING").column("text", "STRING").build())
            .option("path", input)
            .format("grok")
            .option("grok.pattern", "^%{NOTSPACE:pod} \\| ?%{GREEDYDATA:text}")
            .build());
    GrokSpec spec =
        GrokSpec.builder()
            .breaker(BreakerType.STACK_TRACE)
            .pattern("\\A%{TIMESTAMP_ISO8601:at} %{LOGLEVEL} [^\\n]*(\\n%{GREEDYDATA:trace})?")
            .build();

    DataStream<Row> lines = tables.toDataStream(tables.sqlQuery("SELECT pod, text FROM log"));
    DataStream<StreamEvent<Row>> events =
        GrokStreams.breakEvents(
                lines.keyBy(row -> row.<String>getFieldAs("pod"), Types.STRING),
                row -> row.getFieldAs("text"),
                spec)
            .uid("join");
    Columns<Row> columns = Columns.of("`at` TIMESTAMP(3), trace STRING, _error STRING").keep("pod");
    tables.createTemporaryView(
        "events", GrokStreams.parse(events, spec, columns).rows().uid("parse"));

    Table traces =
        tables.sqlQuery(
            """
            SELECT CONCAT_WS(' ', pod, DATE_FORMAT(`at`, 'HH:mm:ss'), _error,
                             REGEXP_EXTRACT(trace, '^[\\w.$]+', 0),
                             REGEXP_EXTRACT(trace, '(?s).*\\nCaused by: ([\\w.$]+)', 1))
            FROM events
            WHERE trace IS NOT NULL OR _error IS NOT NULL""");
    write(tables.toDataStream(traces, String.class), "traces");
    env.execute("Traces in SQL");
  }
}
