package io.github.flinkgrok.cli.suggest.formats;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.cli.suggest.sample.LogFormat;
import io.github.flinkgrok.cli.suggest.sample.Sample;
import io.github.flinkgrok.cli.suggest.sample.SuggestedOptions;
import io.github.flinkgrok.cli.suggest.values.Grok;
import io.github.flinkgrok.cli.suggest.values.Share;
import io.github.flinkgrok.parse.parsers.CefSettings;
import io.github.flinkgrok.parse.parsers.JsonSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Adds the steps that read the inside of a format's {@code message}. They continue on a miss, and
 * the message keeps its column, so the words that they pass over are not lost.
 */
final class MessageSteps {
  private static final String SECOND = "step.2.";
  private static final String THIRD = "step.3.";

  private final Sample sample;
  private final LogFormat header;
  private final List<Map<String, String>> rows;
  private final List<String> messages;

  private MessageSteps(Sample sample, LogFormat header) {
    this.sample = sample;
    this.header = header;
    this.rows = sample.fields(header.options()).rows();
    this.messages = messagesOf(rows);
  }

  static LogFormat addTo(LogFormat format, Sample sample) {
    if (!format.fields().contains("message")
        || !format.options().get(SECOND + "source").isEmpty()) {
      return format;
    }
    MessageSteps steps = new MessageSteps(sample, format);
    LogFormat found = steps.parsed().orElse(format);
    String step = found.equals(format) ? SECOND : THIRD;
    return steps
        .pattern(found, step, "sshd's messages", "%{SSHD_MESSAGE}")
        .or(() -> steps.pattern(found, step, "an access log in the message", "%{NGINX_ACCESS}"))
        .orElse(found);
  }

  /** A record is pairs, and a program's own pairs are inside the value of {@code msg}. */
  static LogFormat forAuditd(LogFormat format) {
    SuggestedOptions steps = SuggestedOptions.NONE;
    List<String> sources = List.of("message", "msg", "enriched");
    for (String source : sources) {
      String step = "step." + (sources.indexOf(source) + 2) + ".";
      steps =
          steps
              .and(reading(step, source))
              .with(step + "parser", "kv")
              .with(step + "kv.bare-words", "skip");
    }
    return format.withStep("pairs", steps);
  }

  private Optional<LogFormat> parsed() {
    if (isCommon(new ParserTrial(new CefSettings())::reads)) {
      return Optional.of(
          with(
              header,
              SECOND,
              "CEF in the message",
              SuggestedOptions.NONE.with(SECOND + "parser", "cef")));
    }
    if (isCommon(new ParserTrial(new JsonSettings())::reads)) {
      return Optional.of(
          with(
              header,
              SECOND,
              "JSON in the message",
              SuggestedOptions.NONE.with(SECOND + "parser", "json")));
    }
    return pairs();
  }

  /** Prose may hold a pair by chance, so most messages must be pairs, or most of some programs'. */
  private Optional<LogFormat> pairs() {
    PairSyntax syntax =
        PairSyntax.of(messages.stream().filter(text -> text.contains("=")).toList());
    SuggestedOptions options = syntax.options(SECOND);
    List<String> texts = messages;
    if (!Share.of(messages, syntax::isPairs).isMost()) {
      Map<String, List<Map<String, String>>> programs =
          rows.stream()
              .collect(
                  groupingBy(
                      row -> row.getOrDefault("appname", ""), TreeMap::new, Collectors.toList()));
      programs.keySet().removeIf(name -> !name.matches("[\\w./-]+"));
      programs.values().removeIf(events -> !Share.of(messagesOf(events), syntax::isPairs).isMost());
      texts = messagesOf(programs.values().stream().flatMap(List::stream).toList());
      if (!new Share(texts.size(), messages.size()).isCommon()) {
        return Optional.empty();
      }
      options =
          options.with(
              SECOND + "when",
              programs.keySet().stream()
                  .map("appname == \"%s\""::formatted)
                  .collect(joining(" || ")));
    }
    if (syntax.hasWordsToSkip(texts)) {
      options = options.with(SECOND + "kv.bare-words", "skip");
    }
    return Optional.of(with(header, SECOND, "pairs in the message", options));
  }

  private Optional<LogFormat> pattern(
      LogFormat format, String step, String description, String pattern) {
    SuggestedOptions options =
        SuggestedOptions.NONE.with(step + "pattern", pattern).with(step + "full-match", "true");
    return isCommon(Grok.matchesWhole(pattern))
        ? Optional.of(with(format, step, description, options))
        : Optional.empty();
  }

  /** The step's fields get a prefix if one of them would replace a field of the header. */
  private LogFormat with(
      LogFormat format, String step, String description, SuggestedOptions parser) {
    SuggestedOptions plain = reading(step, "message").and(parser);
    LogFormat prefixed =
        format.withStep(description, plain.with(step + "prefix", LogFormat.MESSAGE_PREFIX));
    Set<String> fields = namesIn(sample.fields(prefixed.options()).rows());
    boolean clashes =
        namesIn(rows).stream().anyMatch(name -> fields.contains(LogFormat.MESSAGE_PREFIX + name));
    return clashes ? prefixed : format.withStep(description, plain);
  }

  private boolean isCommon(Predicate<String> test) {
    return Share.of(messages, test).isCommon();
  }

  private static SuggestedOptions reading(String step, String source) {
    return SuggestedOptions.NONE.with(step + "source", source).with(step + "on-miss", "continue");
  }

  private static Set<String> namesIn(List<Map<String, String>> rows) {
    return rows.stream().flatMap(row -> row.keySet().stream()).collect(Collectors.toSet());
  }

  private static List<String> messagesOf(List<Map<String, String>> rows) {
    return rows.stream().map(row -> row.getOrDefault("message", "")).toList();
  }
}
