package io.github.flinkgrok.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A cluster's jobs, through its REST API. */
record Jobs(String address) {
  private static final JsonMapper JSON = new JsonMapper();
  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .proxy(HttpClient.Builder.NO_PROXY)
          .version(HttpClient.Version.HTTP_1_1)
          .build();
  private static final Pattern SUBMITTED = Pattern.compile("Job ID: (\\p{XDigit}{32})");

  /** The jobs that a SQL client says it has submitted, in order. */
  static List<String> submitted(String output) {
    return SUBMITTED.matcher(output).results().map(job -> job.group(1)).toList();
  }

  JsonNode get(String job, String path) throws Exception {
    return send("GET", job + path, Map.of());
  }

  void awaitState(String job, String state) throws Exception {
    Wait.forThe("end of job " + job)
        .until(() -> List.of("FINISHED", "CANCELED", "FAILED").contains(state(job)));
    assertThat(state(job)).as(failures(job)).isEqualTo(state);
  }

  String failures(String job) throws Exception {
    return String.join("\n", get(job, "/exceptions").findValuesAsText("stacktrace"));
  }

  void cancel(String job) throws Exception {
    send("PATCH", job + "?mode=cancel", Map.of());
  }

  /** Returns the savepoint's path. */
  String stop(String job, Path folder) throws Exception {
    String request =
        send("POST", job + "/stop", Map.of("targetDirectory", folder.toUri().toString()))
            .get("request-id")
            .asText();
    JsonNode result =
        Wait.forThe("savepoint")
            .until(
                () -> get(job, "/savepoints/" + request), answer -> answer.hasNonNull("operation"));
    assertThat(result.at("/operation/location").isTextual()).as("%s", result).isTrue();
    awaitState(job, "FINISHED");
    return result.at("/operation/location").asText();
  }

  private String state(String job) throws Exception {
    return get(job, "/status").get("status").asText();
  }

  private JsonNode send(String method, String path, Map<String, String> body) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(address + "/jobs/" + path))
            .timeout(Wait.DEADLINE)
            .method(
                method,
                body.isEmpty()
                    ? BodyPublishers.noBody()
                    : BodyPublishers.ofString(JSON.writeValueAsString(body)))
            .build();
    HttpResponse<String> response = HTTP.send(request, BodyHandlers.ofString());
    assertThat(response.statusCode()).as("%s: %s", path, response.body()).isBetween(200, 299);
    return JSON.readTree(response.body());
  }
}
