package io.github.flinkgrok.grok;

import static io.github.flinkgrok.event.Messages.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.flinkgrok.event.SpecException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.flink.annotation.Internal;

/** Named patterns. It is immutable; what is added later shadows what was there. */
@Internal
public final class PatternLibrary implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final PatternLibrary EMPTY = new PatternLibrary(new TreeMap<>());

  private final SortedMap<String, Definition> definitions;

  private PatternLibrary(SortedMap<String, Definition> definitions) {
    this.definitions = Collections.unmodifiableSortedMap(definitions);
  }

  public static PatternLibrary builtIn() {
    return BuiltIn.LIBRARY;
  }

  public SortedMap<String, Definition> definitions() {
    return definitions;
  }

  /**
   * Adds a file in Logstash's format: on each line a name, white space and the pattern, of which
   * trailing spaces are part. Blank lines, and lines that start with {@code #}, are skipped.
   */
  public PatternLibrary withFile(String origin, String text) {
    SortedMap<String, Definition> all = new TreeMap<>(definitions);
    List<String> lines = (text.startsWith("\uFEFF") ? text.substring(1) : text).lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).stripLeading();
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      String place = origin + ", line " + (i + 1);
      int nameEnd = nameLength(line);
      String pattern = line.substring(nameEnd).stripLeading();
      if (!isName(line.substring(0, nameEnd))
          || pattern.isEmpty()
          || !Character.isWhitespace(line.charAt(nameEnd))) {
        throw new SpecException(
            "%s: expected a name of letters, digits and _ that is no number, a space and a pattern, but found %s."
                .formatted(place, quote(line)));
      }
      all.put(line.substring(0, nameEnd), new Definition(pattern, place));
    }
    return new PatternLibrary(all);
  }

  public PatternLibrary withDefinitions(Map<String, String> patterns) {
    SortedMap<String, Definition> all = new TreeMap<>(definitions);
    patterns.forEach(
        (name, pattern) -> {
          if (!isName(name)) {
            throw new SpecException(
                "A pattern's name holds letters, digits and _, and is no number, unlike "
                    + quote(name)
                    + ".");
          }
          all.put(name, new Definition(pattern, "grok.definitions." + name));
        });
    return new PatternLibrary(all);
  }

  /** In an expression, <code>%{2}</code> is two percent signs. */
  private static boolean isName(String text) {
    return nameLength(text) == text.length() && !text.chars().allMatch(Character::isDigit);
  }

  static int nameLength(String text) {
    return (int)
        text.chars().takeWhile(c -> c == '_' || (c < 0x80 && Character.isLetterOrDigit(c))).count();
  }

  private static final class BuiltIn {
    /** The build unpacks these. Our own file comes last, to add to them and correct them. */
    private static final String STOCK_FILES =
        "aws bacula bind bro exim firewalls grok-patterns haproxy java junos linux-syslog maven"
            + " mcollective-patterns mongodb nagios postgresql rails redis ruby squid";

    static final PatternLibrary LIBRARY = load();

    private static PatternLibrary load() {
      PatternLibrary library = EMPTY;
      for (String file : STOCK_FILES.split(" ", -1)) {
        library = library.withFile("built-in " + file, resource("stock/patterns/" + file));
      }
      return library.withFile("built-in flink-grok.patterns", resource("flink-grok.patterns"));
    }

    private static String resource(String name) {
      try (InputStream in = requireNonNull(PatternLibrary.class.getResourceAsStream(name), name)) {
        return new String(in.readAllBytes(), UTF_8);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
