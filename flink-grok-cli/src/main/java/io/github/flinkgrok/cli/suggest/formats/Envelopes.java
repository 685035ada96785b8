package io.github.flinkgrok.cli.suggest.formats;

import io.github.flinkgrok.cli.suggest.sample.Sample;
import io.github.flinkgrok.cli.suggest.sample.SuggestedOptions;
import io.github.flinkgrok.cli.suggest.values.Share;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Recognises what a container runtime or a log shipper puts around each line. */
final class Envelopes {
  private static final Pattern CRI = Pattern.compile("^\\d\\S+ std(?:out|err) [PF](?: |$)");
  private static final Pattern DOCKER =
      Pattern.compile(
          "^\\{\"log\":\".*\",\"stream\":\"std...\",(?:\"attrs\":\\{.*},)?\"time\":\"[^\"]*\"}$");

  /**
   * Where Fluent Bit, Filebeat, Vector, journald, Splunk, Google and OpenTelemetry put the line.
   */
  private static final List<String> TEXT_KEYS =
      List.of("log", "message", "MESSAGE", "line", "_raw", "textPayload", "body");

  /** The keys by which they tell one source of lines from another. */
  private static final List<String> SOURCE_KEYS =
      List.of(
          "kubernetes.namespace_name",
          "kubernetes.pod_namespace",
          "kubernetes.pod_name",
          "kubernetes.pod.name",
          "kubernetes.container_name",
          "kubernetes.container.name",
          "pod",
          "container",
          "container_id",
          "container.id",
          "host",
          "host.name",
          "file",
          "log.file.path",
          "source",
          "_HOSTNAME",
          "_SYSTEMD_UNIT",
          "stream");

  private Envelopes() {}

  static Optional<SuggestedOptions> runtime(Sample sample, SuggestedOptions charset) {
    List<String> lines = sample.texts(charset).rows();
    if (Share.of(lines, DOCKER.asPredicate()).isLarge()) {
      return Optional.of(charset.with("envelope", "docker"));
    }
    return Share.of(lines, CRI.asPredicate()).isLarge()
        ? Optional.of(charset.with("envelope", "cri"))
        : Optional.empty();
  }

  static Optional<SuggestedOptions> shipper(Sample sample, SuggestedOptions charset) {
    List<Map<String, String>> objects = sample.fields(charset.with("breaker", "json")).rows();
    String keys = String.join(",", usualKeys(objects, SOURCE_KEYS));
    return usualKeys(objects, TEXT_KEYS).stream()
        .findFirst()
        .map(text -> charset.with("envelope", "json").with("envelope.text", text))
        .map(options -> keys.isEmpty() ? options : options.with("envelope.key", keys));
  }

  private static List<String> usualKeys(List<Map<String, String>> objects, List<String> keys) {
    return keys.stream()
        .filter(key -> Share.of(objects, object -> object.containsKey(key)).isLarge())
        .toList();
  }
}
