package io.github.flinkgrok.testing;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.flinkgrok.grok.PatternLibrary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Logstash's pattern folders, and the lines of its test suite. */
public final class LogstashData {
  /** {@code captures} holds the non-empty ones as name and value, or is null for no match. */
  public record Case(String library, String pattern, String text, List<List<String>> captures) {}

  private LogstashData() {}

  /** The folder {@code legacy} or {@code ecs-v1}, without the built-in patterns. */
  public static PatternLibrary library(String name) throws IOException {
    PatternLibrary library = PatternLibrary.EMPTY;
    try (Stream<Path> files = Files.list(SharedData.path("data/logstash/patterns/" + name))) {
      for (Path file : files.sorted().toList()) {
        library = library.withFile(file.getFileName().toString(), Files.readString(file));
      }
    }
    return library;
  }

  public static List<Case> cases() throws IOException {
    return new ObjectMapper()
        .readerFor(Case.class)
        .<Case>readValues(SharedData.path("data/logstash/cases.jsonl").toFile())
        .readAll();
  }
}
