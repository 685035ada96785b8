package io.github.flinkgrok.grok;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.regex.syntax.Cursor;
import io.github.flinkgrok.regex.syntax.Source;
import io.github.flinkgrok.regex.syntax.Span;
import io.github.flinkgrok.regex.syntax.Tokens;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** Reads the tokens of one expression, and notes which of the library's patterns they use. */
final class TokenReader implements Tokens {
  private static final int SUGGESTIONS = 3;

  private final Map<String, Definition> library;
  private final Map<String, Definition> used = new HashMap<>();
  private final Map<String, Definition> inline = new HashMap<>();
  private final IdentityHashMap<Source, String> patternNames = new IdentityHashMap<>();

  TokenReader(Map<String, Definition> library) {
    this.library = library;
  }

  Map<String, Definition> used() {
    return Map.copyOf(used);
  }

  @Override
  public Token take(Cursor in) {
    int start = in.position();
    in.take("%{");
    String name = in.takeUntil(":=}");
    String field = in.take(":") ? in.takeUntil(":=}") : "";
    String type = in.take(":") ? in.takeUntil(":=}") : "";
    String ownText = in.take(":") || in.take("=") ? takeDefinition(in) : "";
    if (!in.take("}") || field.contains("%{") || PatternLibrary.nameLength(name) < name.length()) {
      throw in.error(
          start,
          "This is no token such as %{NAME:field}; is its } missing? Write %\\{ for the characters.");
    }
    Span span = in.spanFrom(start);
    TokenType.named(type, span);
    if (!ownText.isEmpty()) {
      // As in Logstash, later tokens can use the name too.
      inline.put(name, new Definition(ownText, "in its token"));
    }
    refuseCycle(name, span);
    Definition definition = find(name, span);
    Source source =
        new Source(definition.text(), "pattern " + name + " (" + definition.origin() + ")", span);
    patternNames.put(source, name);
    return new Token(source, field, type);
  }

  /** Up to the brace that closes the token: the first that is not paired, escaped or in a class. */
  private static String takeDefinition(Cursor in) {
    int start = in.position();
    int braces = 0;
    int brackets = 0;
    while (!in.atEnd() && !(in.sees("}") && braces == 0 && brackets == 0)) {
      int next = in.next();
      if (next == '\\') {
        in.next();
      } else if (next == '[') {
        brackets++;
        in.take("^");
        in.take("]");
      } else if (brackets > 0) {
        brackets -= next == ']' ? 1 : 0;
      } else {
        braces += next == '{' ? 1 : next == '}' ? -1 : 0;
      }
    }
    return in.spanFrom(start).text();
  }

  private void refuseCycle(String name, Span token) {
    Deque<String> path = new ArrayDeque<>();
    for (Span span = token; span.source().usedAt() != null; span = span.source().usedAt()) {
      path.push(patternNames.getOrDefault(span.source(), ""));
      if (!name.isEmpty() && name.equals(path.peek())) {
        path.add(name);
        throw token.error("The patterns form a cycle: " + String.join(" -> ", path) + ".");
      }
    }
  }

  private Definition find(String name, Span span) {
    Definition definition = inline.get(name);
    if (definition != null) {
      return definition;
    }
    definition = library.get(name);
    if (definition == null) {
      throw span.error(
          "Unknown pattern %s. The nearest names are: %s."
              .formatted(
                  quote(name),
                  String.join(", ", Messages.nearest(name, library.keySet(), SUGGESTIONS))));
    }
    used.put(name, definition);
    return definition;
  }
}
