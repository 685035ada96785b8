import io.github.flinkgrok.config.GrokSpec;
import io.github.flinkgrok.datastream.GrokStreams;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/** Counts the events of a folder with SQL, and parses one line with the DataStream API. */
public class Job {
  public static void main(String[] args) throws Exception {
    StreamExecutionEnvironment env =
        StreamExecutionEnvironment.getExecutionEnvironment(
            Configuration.fromMap(
                Map.of(
                    "execution.runtime-mode", "batch",
                    "jobmanager.bind-host", "127.0.0.1",
                    "taskmanager.bind-host", "127.0.0.1",
                    "rest.bind-address", "127.0.0.1",
                    "rest.bind-port", "0")));
    env.setParallelism(1);

    GrokSpec spec = GrokSpec.builder().pattern("%{IP:client} sent %{INT:sent:int}").build();
    GrokStreams.parse(env.fromData("192.0.2.7 sent 512"), spec).rows().print("DataStream");
    env.execute();

    StreamTableEnvironment tables = StreamTableEnvironment.create(env);
    tables.executeSql(
        """
        CREATE TABLE app (level STRING) WITH ('connector' = 'filesystem', 'format' = 'grok',
          'path' = '%s', 'grok.breaker' = 'indented', 'grok.pattern' = '%%{LOGLEVEL:level}')
        """
            .formatted(args[0]));
    tables
        .executeSql("SELECT COUNT(level) FROM app")
        .collect()
        .forEachRemaining(row -> System.out.println("SQL: " + row));
  }
}
