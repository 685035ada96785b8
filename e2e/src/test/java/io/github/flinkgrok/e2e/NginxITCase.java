package io.github.flinkgrok.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A job follows the logs of a real nginx, which a real logrotate rotates in four ways, while a
 * TaskManager is killed and the job is rescaled.
 */
class NginxITCase {
  private static final int REQUESTS_PER_ROUND = 150;

  /** Each log gets a quarter of the requests. */
  private static final Map<String, String> DIRECTIVES =
      Map.of(
          "a", "create",
          "b", "create\ncompress\ndelaycompress",
          "c", "copytruncate",
          "d", "copytruncate\ncompress\ndateext\ndateformat -%s");

  private static final List<String> LOGS = DIRECTIVES.keySet().stream().sorted().toList();

  @TempDir private Path folder;
  private final HttpClient http =
      HttpClient.newBuilder()
          .proxy(HttpClient.Builder.NO_PROXY)
          .version(HttpClient.Version.HTTP_1_1)
          .build();
  private int port;
  private int sent;

  @Test
  void theSinkHasEachRequestOnce() throws Exception {
    Files.createDirectory(folder.resolve("logs"));
    try (Cluster cluster = new Cluster(Files.createDirectory(folder.resolve("flink")));
        Command nginx = startNginx()) {
      writeLogrotateConfiguration(nginx.pid());
      cluster.install(Project.sqlJar(), "lib");
      cluster.startSession();
      Jobs jobs = cluster.jobs();
      round();
      String job = submit(cluster, "SET 'parallelism.default' = '2';");
      round();
      awaitAll(jobs, job);

      send(REQUESTS_PER_ROUND);
      cluster.taskManager().close();
      round();
      cluster.startTaskManager();
      round();
      awaitAll(jobs, job);
      assertThat(jobs.get(job, "/checkpoints").at("/counts/restored").asInt()).isPositive();

      send(REQUESTS_PER_ROUND);
      String savepoint = jobs.stop(job, folder.resolve("savepoints"));
      round();
      String resumed =
          submit(
              cluster,
              "SET 'parallelism.default' = '3';\nSET 'execution.state-recovery.path' = '%s';"
                  .formatted(savepoint));
      round();
      awaitAll(jobs, resumed);
      // By now every copy has been judged, so a row that was to come twice has come.
      Thread.sleep(8000);
      send(LOGS.size());
      awaitAll(jobs, resumed);

      assertThat(jobs.failures(resumed)).isEmpty();
      assertThat(rows()).isEqualTo(IntStream.range(0, sent).boxed().toList());
    }
  }

  /** No request comes while logrotate runs, since copytruncate itself loses those. */
  private void round() throws Exception {
    send(REQUESTS_PER_ROUND);
    Wait.forThe("last line of each log").until(() -> LOGS.stream().allMatch(this::hasLastRequest));
    Command.run(
        folder,
        tool("logrotate"),
        "--force",
        "--state",
        folder + "/logrotate.state",
        folder + "/logrotate.conf");
    // A name by date counts seconds.
    Thread.sleep(1100);
    send(REQUESTS_PER_ROUND);
  }

  private boolean hasLastRequest(String log) {
    int last =
        IntStream.range(sent - LOGS.size(), sent)
            .filter(n -> logOf(n).equals(log))
            .max()
            .orElseThrow();
    try {
      return Files.readString(folder.resolve("logs/" + log + ".log")).contains("/" + last + " ");
    } catch (IOException e) {
      return false;
    }
  }

  private static String logOf(int request) {
    return LOGS.get(request % LOGS.size());
  }

  private void send(int count) throws Exception {
    for (int end = sent + count; sent < end; sent++) {
      assertThat(get("/" + logOf(sent) + "/" + sent)).isEqualTo(204);
    }
  }

  private int get(String path) throws IOException, InterruptedException {
    return http.send(
            HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path)).build(),
            BodyHandlers.discarding())
        .statusCode();
  }

  private void awaitAll(Jobs jobs, String job) {
    Wait.forThe(sent + " rows")
        .failFast(() -> jobs.failures(job).contains("flinkgrok"))
        .until(() -> new HashSet<>(rows()).size() == sent);
  }

  private List<Integer> rows() throws IOException {
    return FileSink.lines(folder.resolve("rows")).stream().map(Integer::valueOf).sorted().toList();
  }

  private String submit(Cluster cluster, String settings) throws Exception {
    String script =
        """
        SET 'execution.checkpointing.interval' = '500 ms';
        SET 'execution.checkpointing.dir' = '%1$s/checkpoints';
        %2$s
        CREATE TABLE access (request STRING) WITH (
          'connector' = 'grok-files', 'path' = '%1$s/logs/*.log*', 'grok.pattern' = '%%{COMBINEDAPACHELOG}',
          'grok.max-errors' = '0', 'source.monitor-interval' = '200 ms', 'source.quiet-period' = '3 s');
        CREATE TABLE requests (n INT) WITH (
          'connector' = 'filesystem', 'path' = '%1$s/rows', 'format' = 'csv',
          'sink.rolling-policy.rollover-interval' = '500 ms', 'sink.rolling-policy.check-interval' = '200 ms');
        INSERT INTO requests SELECT CAST(SUBSTRING(request FROM 4) AS INT) FROM access;
        """
            .formatted("file://" + folder, settings);
    return Jobs.submitted(cluster.sql(script)).get(0);
  }

  private Command startNginx() throws Exception {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    String locations =
        LOGS.stream()
            .map(
                log ->
                    "location /%1$s/ { access_log logs/%1$s.log combined; return 204; }"
                        .formatted(log))
            .collect(Collectors.joining("\n"));
    String temporaries =
        Stream.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
            .map(kind -> kind + "_temp_path temp;")
            .collect(Collectors.joining("\n"));
    Files.writeString(
        folder.resolve("nginx.conf"),
        """
        daemon off; master_process off; pid nginx.pid; error_log stderr;
        events {}
        http { access_log off; %s server { listen 127.0.0.1:%d; location = /ready { return 204; } %s } }
        """
            .formatted(temporaries, port, locations));
    Command nginx =
        new Command(
            folder,
            Map.of(),
            List.of(tool("nginx"), "-e", "stderr", "-p", folder + "/", "-c", "nginx.conf"));
    Wait.forThe("nginx")
        .failFast(() -> !nginx.isAlive())
        .ignoreExceptions()
        .until(() -> get("/ready") == 204);
    return nginx;
  }

  private void writeLogrotateConfiguration(long nginx) throws IOException {
    String entries =
        LOGS.stream()
            .map(
                log ->
                    "%s/logs/%s.log {\nrotate 20\n%s\npostrotate\nkill -USR1 %d\nendscript\n}\n"
                        .formatted(folder, log, DIRECTIVES.get(log), nginx))
            .collect(Collectors.joining());
    // logrotate refuses a file or a folder that others may write to.
    Files.setPosixFilePermissions(
        Files.writeString(folder.resolve("logrotate.conf"), entries),
        PosixFilePermissions.fromString("rw-------"));
    Files.setPosixFilePermissions(
        folder.resolve("logs"), PosixFilePermissions.fromString("rwx------"));
  }

  /** Debian keeps both in a folder that an ordinary user's PATH lacks. */
  private static String tool(String name) {
    return Files.isExecutable(Path.of("/usr/sbin", name)) ? "/usr/sbin/" + name : name;
  }
}
