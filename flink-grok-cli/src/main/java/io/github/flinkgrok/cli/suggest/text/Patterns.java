package io.github.flinkgrok.cli.suggest.text;

import static java.util.function.Predicate.not;

import io.github.flinkgrok.cli.suggest.sample.Grok;
import io.github.flinkgrok.cli.suggest.sample.Lists;
import io.github.flinkgrok.cli.suggest.sample.TimeShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds a short list of patterns for events: from the library, or else inferred. */
public final class Patterns {
  /**
   * A pattern for whole events.
   *
   * @param start the grok that such an event begins with, up to its time; empty if there is none
   */
  record Found(String grok, String start, boolean timed) {}

  /** How far into a line its time or level may stand. */
  private static final int HEADER_CHARACTERS = 120;

  private static final int MOST_PATTERNS = 4;
  private static final int LINES_WALKED = 2000;
  private static final int CHARACTERS_WALKED = 2000;

  /** The formats of one product, the longest first. Its other lines get a pattern of their own. */
  private static final List<String> PRODUCTS =
      List.of(
          "COMBINEDAPACHELOG",
          "NGINX_ACCESS",
          "COMMONAPACHELOG",
          "NGINX_ERROR",
          "HTTPD24_ERRORLOG",
          "HTTPD20_ERRORLOG",
          "AWS_ALB",
          "ELB_ACCESS_LOG",
          "AWS_VPC_FLOW",
          "S3_ACCESS_LOG",
          "HAPROXYHTTP",
          "HAPROXYTCP",
          "SQUID3",
          "BIND9",
          "SYSLOG5424LINE",
          "POSTGRESQL_LOG",
          "KLOG",
          "SPRING_BOOT",
          "RUBY_LOGGER");

  /** These fit a part of many other logs by chance, so they must fit all. */
  private static final List<String> LAYOUTS = List.of("PYTHON_LOGGING", "LOG4J");

  private static final Pattern EARLY_LEVEL =
      Pattern.compile("^(?:\\S.{0,40}?\\W|\\W)?(?=[A-Z]{3}|\\w+[:\\]])" + Levels.WORD);

  private Patterns() {}

  static List<Found> find(List<String> events) {
    List<Found> found = new ArrayList<>();
    List<String> left = events;
    while (found.size() < MOST_PATTERNS) {
      Optional<Found> next = next(left, found.isEmpty());
      if (next.isEmpty()) {
        break;
      }
      List<String> misses = left.stream().filter(not(Grok.matchesWhole(next.get().grok))).toList();
      int gain = left.size() - misses.size();
      // A further pattern is for a second kind of event, not for a stray or damaged line.
      boolean worthIt =
          found.isEmpty()
              ? gain > 0
              : gain >= Math.max(2, events.size() / 500) && next.get().timed == found.get(0).timed;
      if (!worthIt) {
        break;
      }
      found.add(next.get());
      left = misses;
    }
    return found;
  }

  public static boolean isRecord(String line) {
    return EARLY_LEVEL.matcher(line).lookingAt() || TimeShape.find(line, HEADER_CHARACTERS) >= 0;
  }

  private static Optional<Found> next(List<String> events, boolean first) {
    List<String> some = Lists.spread(events, LINES_WALKED);
    List<String> unindented = some.stream().filter(not(Patterns::isIndented)).toList();
    List<String> records =
        some.stream().filter(event -> isRecord(firstLine(event).stripLeading())).toList();
    if (unindented.size() >= some.size() / 50 && !unindented.isEmpty()) {
      records = records.stream().filter(not(Patterns::isIndented)).toList();
    }
    List<String> lines = records.size() * 5 >= unindented.size() ? records : unindented;
    if (lines.isEmpty()) {
      return Optional.empty();
    }
    Optional<Found> inferred = infer(lines).filter(found -> first || !found.start.isEmpty());
    return fromLibrary(lines)
        .map(
            grok ->
                new Found(grok, startOf(grok, inferred), inferred.map(Found::timed).orElse(true)))
        .or(() -> inferred);
  }

  private static String startOf(String grok, Optional<Found> inferred) {
    return inferred.map(Found::start).filter(not(String::isEmpty)).orElse(grok);
  }

  private static Optional<String> fromLibrary(List<String> lines) {
    Optional<String> best = Optional.empty();
    double bestShare = 0.3;
    for (String name : PRODUCTS) {
      double share = bestShare == 1 ? 0 : Lists.share(lines, Grok.matchesWhole(token(name)));
      if (share > bestShare) {
        best = Optional.of(token(name));
        bestShare = share;
      }
    }
    return best.or(
        () ->
            LAYOUTS.stream()
                .map(Patterns::token)
                .filter(grok -> Lists.share(lines, Grok.matchesWhole(grok)) >= 0.99)
                .findFirst());
  }

  private static Optional<Found> infer(List<String> events) {
    List<String> lines = events.stream().map(Patterns::start).toList();
    boolean padded = lines.stream().anyMatch(Patterns::isIndented);
    List<Piece> pieces = new ArrayList<>(padded ? List.of(Piece.text("\\s*")) : List.of());
    Header header = Header.of(lines.stream().map(String::stripLeading).toList(), List.of());
    if (!Piece.hasTime(header.pieces()) && !Piece.has(header.pieces(), "level")) {
      header = afterPrefix(lines, pieces).orElse(header);
    }
    // Indented lines with neither are markup or code.
    boolean anchored = Piece.hasTime(header.pieces()) || Piece.has(header.pieces(), "level");
    if (!header.hasFields() || (padded && !anchored)) {
      return Optional.empty();
    }
    pieces.addAll(header.withRest("message", "GREEDYDATA"));
    return Optional.of(
        new Found(FieldNames.pattern(pieces), upToAnchor(pieces), Piece.hasTime(pieces)));
  }

  /** For a time that stands after free text, or touches it. */
  private static Optional<Header> afterPrefix(List<String> lines, List<Piece> pieces) {
    List<String> fromTime = new ArrayList<>();
    for (String line : lines) {
      int at = TimeShape.find(firstLine(line), HEADER_CHARACTERS);
      if (at > 0) {
        fromTime.add(line.substring(at - (line.charAt(at - 1) == '[' ? 1 : 0)));
      }
    }
    if (fromTime.size() < 0.9 * lines.size()) {
      return Optional.empty();
    }
    Header header = Header.of(fromTime, List.of());
    if (!Piece.hasTime(header.pieces())) {
      return Optional.empty();
    }
    pieces.addAll(List.of(Piece.token("prefix", "DATA"), Piece.text(" *(?<![\\w.])")));
    return Optional.of(header);
  }

  /** No more than that, so that a line which goes on in another way stays an event of its own. */
  private static String upToAnchor(List<Piece> pieces) {
    Predicate<Piece> isAnchor =
        Piece.hasTime(pieces)
            ? piece -> Piece.hasTime(List.of(piece))
            : piece -> piece.role().equals("level");
    StringBuilder start = new StringBuilder();
    for (Piece piece : pieces) {
      start.append(piece.grok().replace(":" + Piece.NAME, "").replace("<" + Piece.NAME + ">", ":"));
      if (isAnchor.test(piece)) {
        return start.toString();
      }
    }
    return "";
  }

  private static String token(String name) {
    return "%{" + name + "}";
  }

  /** Of a long event, a word stands for the rest, so that the pattern does not end at the cut. */
  private static String start(String event) {
    return event.length() <= CHARACTERS_WALKED
        ? event
        : event.substring(0, CHARACTERS_WALKED) + " etc";
  }

  private static String firstLine(String event) {
    return start(event).lines().findFirst().orElse("");
  }

  static boolean isIndented(String line) {
    return line.startsWith(" ") || line.startsWith("\t");
  }
}
