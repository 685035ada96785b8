package io.github.flinkgrok.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A standalone cluster, run by the scripts in FLINK_HOME, on loopback and on ports that the system
 * chooses. Its lib/, usrlib/, conf/ and logs are in a folder of its own.
 */
final class Cluster implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final YAMLMapper YAML = new YAMLMapper();

  private final Path distribution = distribution();
  private final Path folder;
  private final Map<String, String> config = new TreeMap<>();
  private final List<Command> started = new ArrayList<>();
  private Command taskManager;

  Cluster(Path folder) throws IOException {
    this.folder = folder;
    link("lib", ".jar", Files.createDirectory(folder.resolve("lib")));
    for (String key :
        List.of(
            "jobmanager.rpc.address",
            "jobmanager.bind-host",
            "taskmanager.host",
            "taskmanager.bind-host",
            "rest.address",
            "rest.bind-address",
            "sql-gateway.endpoint.rest.bind-address")) {
      config.put(key, LOOPBACK);
    }
    config.put("jobmanager.rpc.port", "0");
    config.put("rest.bind-port", "0");
    config.put("jobmanager.memory.process.size", "1600m");
    config.put("taskmanager.memory.process.size", "1728m");
    config.put("taskmanager.numberOfTaskSlots", "4");
    config.put("io.tmp.dirs", Files.createDirectory(folder.resolve("tmp")).toString());
    // A dead TaskManager is noticed soon, and a slow one is given time.
    config.put("heartbeat.interval", "1 s");
    config.put("heartbeat.timeout", "3 min");
    config.put("web.refresh-interval", "500");
    config.put("pekko.ask.timeout", "3 min");
    String stock =
        YAML.readTree(distribution.resolve("conf/config.yaml").toFile())
            .at("/env/java/opts/all")
            .asText();
    // These JVMs are short-lived, and what they hold only softly is no leak.
    config.put(
        "env.java.opts.all",
        stock + " -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:SoftRefLRUPolicyMSPerMB=0");
  }

  /** Copies a jar into lib or usrlib. */
  void install(Path jar, String subfolder) throws IOException {
    Files.copy(jar, Files.createDirectories(folder.resolve(subfolder)).resolve(jar.getFileName()));
  }

  void startSession() throws IOException {
    join(start("jobmanager.sh", "start-foreground"));
  }

  /** Runs a main class of usrlib/ in application mode, to the job's end. */
  void runApplication(String mainClass, String... arguments) throws Exception {
    Command jobManager =
        start(
            "standalone-job.sh",
            Stream.concat(
                    Stream.of("start-foreground", "--job-classname", mainClass),
                    Stream.of(arguments))
                .toArray(String[]::new));
    join(jobManager);
    jobManager.awaitSuccess();
  }

  Command taskManager() {
    return taskManager;
  }

  void startTaskManager() throws IOException {
    taskManager = start("taskmanager.sh", "start-foreground");
  }

  Jobs jobs() {
    return new Jobs("http://" + LOOPBACK + ":" + config.get("rest.port"));
  }

  Command startSqlClient(String script) throws IOException {
    Path file = Files.writeString(Files.createTempFile(folder, "script-", ".sql"), script);
    return start("sql-client.sh", "--file", file.toString(), "--history", file + ".history");
  }

  /** Runs a script and returns what the client printed. */
  String sql(String script) throws Exception {
    String output = startSqlClient(script).awaitSuccess();
    // The client's status is 0 also after a statement has failed.
    assertThat(output).doesNotContain("[ERROR]");
    return output;
  }

  @Override
  public void close() {
    started.forEach(Command::close);
  }

  private void join(Command jobManager) throws IOException {
    config.put(
        "jobmanager.rpc.port", jobManager.awaitOutput("Actor system started at .*:(\\d+)\\s"));
    config.put("rest.port", jobManager.awaitOutput("Rest endpoint listening at .*:(\\d+)\\s"));
    // The SQL client's own server would take this for itself, and then not be found.
    config.remove("rest.bind-port");
    startTaskManager();
  }

  private Command start(String script, String... arguments) throws IOException {
    // Each process gets its own configuration, because others may still be reading theirs.
    Path conf = Files.createTempDirectory(folder, "conf-");
    link("conf", ".properties", conf);
    YAML.writeValue(conf.resolve("config.yaml").toFile(), config);
    List<String> words = new ArrayList<>(List.of(arguments));
    words.add(0, distribution.resolve("bin").resolve(script).toString());
    Map<String, String> environment =
        Map.of(
            "FLINK_CONF_DIR", conf.toString(),
            "FLINK_LIB_DIR", folder.resolve("lib").toString(),
            "FLINK_LOG_DIR", folder.toString(),
            "FLINK_PID_DIR", conf.toString());
    Command command = new Command(folder, environment, words);
    started.add(command);
    return command;
  }

  private void link(String subfolder, String suffix, Path target) throws IOException {
    try (Stream<Path> files = Files.list(distribution.resolve(subfolder))) {
      for (Path file : files.filter(each -> each.toString().endsWith(suffix)).toList()) {
        Files.createSymbolicLink(target.resolve(file.getFileName()), file);
      }
    }
  }

  private static Path distribution() {
    String home = System.getenv("FLINK_HOME");
    assertThat(home)
        .as("FLINK_HOME, for which e2e/flink-distribution prints a folder")
        .isNotBlank();
    return Path.of(home).toAbsolutePath();
  }
}
