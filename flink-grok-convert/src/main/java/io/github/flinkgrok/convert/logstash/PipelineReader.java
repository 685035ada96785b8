package io.github.flinkgrok.convert.logstash;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.convert.logstash.Element.Case;
import io.github.flinkgrok.convert.logstash.Element.Operation;
import io.github.flinkgrok.convert.logstash.Element.Syntax;
import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.convert.source.SourceFile;
import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads Logstash's configuration language. As there by default, a string has no escapes. */
final class PipelineReader {
  private static final int MOST_BRANCHES = 500;

  // The loops are possessive, so that they need no stack.
  private static final Pattern BLANK = Pattern.compile("(?:\\s++|#[^\\n]*+)*+");
  private static final Pattern STRING =
      Pattern.compile("\"(?:\\\\\"|[^\"])*+\"|'(?:\\\\'|[^'])*+'");
  private static final Pattern REGEX = Pattern.compile("/(?:\\\\/|[^/])*+/");
  private static final Pattern NUMBER = Pattern.compile("-?\\d++(?:\\.\\d*+)?");
  private static final Pattern WORD = Pattern.compile("[\\w.-]++");
  private static final Pattern FIELD = Pattern.compile("(?:\\[[^\\]\\[,\"']++])++");
  private static final Pattern SECTION = Pattern.compile("(?:input|filter|output)\\b");
  private static final Pattern IF = Pattern.compile("if\\b");
  private static final Pattern ELSE = Pattern.compile("else(?=(?:if)?\\b)");
  private static final Pattern OR = Pattern.compile("(?:or|xor)\\b");
  private static final Pattern AND = Pattern.compile("(?:and|nand)\\b");
  private static final Pattern COMPARISON = Pattern.compile("[=!][=~]|[<>]=?|(?:not\\s++)?in\\b");

  private final SourceFile file;
  private final String text;
  private int at;
  private int lineNumber = 1;
  private int depth;

  private PipelineReader(SourceFile file) {
    this.file = file;
    text = file.text();
    advanceTo(0);
  }

  /** The elements of all files, in order, by the name of their section. */
  static Map<String, List<Element>> read(List<SourceFile> files) {
    Map<String, List<Element>> sections = new HashMap<>();
    for (SourceFile file : files) {
      PipelineReader reader = new PipelineReader(file);
      while (reader.at < reader.text.length()) {
        String name = reader.require(SECTION, "input, filter or output");
        sections.computeIfAbsent(name, key -> new ArrayList<>()).addAll(reader.block());
      }
    }
    return sections;
  }

  private List<Element> block() {
    expect("{");
    List<Element> elements = new ArrayList<>();
    while (!take("}")) {
      elements.add(nested(() -> sees(IF) ? conditional() : plugin()));
    }
    return elements;
  }

  private Element conditional() {
    List<Case> cases = new ArrayList<>();
    Syntax condition;
    do {
      Line line = line();
      if (cases.size() == MOST_BRANCHES) {
        throw line.refuse(
            "A conditional has more than " + MOST_BRANCHES + " branches", "Divide it");
      }
      condition = take(IF) ? condition() : null;
      cases.add(new Case(line, condition, block()));
    } while (condition != null && take(ELSE));
    return new Element.Conditional(cases);
  }

  private Plugin plugin() {
    Line line = line();
    String name = name("a plugin or '}'");
    return new Plugin(name, line, settings(name, line));
  }

  private ConfigNode settings(String plugin, Line start) {
    expect("{");
    Map<String, ConfigNode> settings = new LinkedHashMap<>();
    while (!take("}")) {
      Line line = line();
      String key = name("a setting or '}'");
      expect("=>");
      settings.merge(key, value(key, line), PipelineReader::both);
    }
    return new ConfigNode.Entries(plugin, start, settings);
  }

  /** Logstash joins the values of a setting that is given twice. */
  private static ConfigNode both(ConfigNode one, ConfigNode other) {
    return new ConfigNode.Items(
        one.key(),
        one.line(),
        Stream.of(one, other)
            .flatMap(
                node -> node instanceof ConfigNode.Items ? node.items().stream() : Stream.of(node))
            .toList());
  }

  private ConfigNode value(String key, Line line) {
    List<ConfigNode> items = new ArrayList<>();
    if (take("[")) {
      items.addAll(list(() -> value(key, line())));
    } else if (take("{")) {
      while (!take("}")) {
        items.add(new ConfigNode.Scalar(key, line(), name("a key or '}'")));
        expect("=>");
        items.add(nested(() -> value(key, line())));
      }
    } else {
      boolean bare = !sees(STRING);
      String word = name("a value");
      return bare && text.startsWith("{", at)
          ? ConfigNode.Entries.of(key, line, List.of(nested(() -> settings(word, line))))
          : new ConfigNode.Scalar(key, line, word);
    }
    return new ConfigNode.Items(key, line, items);
  }

  /** The items of a list whose bracket is open. */
  private <T> List<T> list(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    if (!take("]")) {
      do {
        items.add(nested(item));
      } while (take(","));
      expect("]");
    }
    return items;
  }

  private Syntax condition() {
    return series(OR, () -> series(AND, () -> nested(this::comparison)));
  }

  /** A run of one operator is one operation, so that a long one needs no stack. */
  private Syntax series(Pattern operators, Supplier<Syntax> operand) {
    List<Syntax> operands = new ArrayList<>(List.of(operand.get()));
    Set<String> used = new TreeSet<>();
    while (sees(operators)) {
      used.add(require(operators, "an operator"));
      operands.add(operand.get());
    }
    return used.isEmpty() ? operands.get(0) : new Operation(String.join(" with ", used), operands);
  }

  private Syntax comparison() {
    if (take("!")) {
      return new Operation("!", List.of(nested(this::comparison)));
    } else if (take("(")) {
      Syntax inner = condition();
      expect(")");
      return inner;
    }
    Syntax left = operand();
    if (!sees(COMPARISON)) {
      return left;
    }
    String operator = require(COMPARISON, "an operator").replaceAll("\\s+", " ");
    return new Operation(operator, List.of(left, operand()));
  }

  private Syntax operand() {
    if (sees(FIELD)) {
      return new Element.FieldReference(require(FIELD, "a field"));
    } else if (sees(STRING)) {
      return new Element.StringLiteral(inner(require(STRING, "a string")));
    } else if (sees(REGEX)) {
      return new Element.RegexLiteral(inner(require(REGEX, "a regex")));
    } else if (take("[")) {
      return new Element.ListLiteral(list(this::operand));
    }
    return new Element.NumberLiteral(require(NUMBER, "a field, string, number, regex or list"));
  }

  private String name(String expected) {
    return sees(STRING) ? inner(require(STRING, expected)) : require(WORD, expected);
  }

  private static String inner(String quoted) {
    return quoted.substring(1, quoted.length() - 1);
  }

  private <T> T nested(Supplier<T> part) {
    if (++depth > SourceFile.DEEPEST) {
      throw line()
          .refuse("Brackets nest more than " + SourceFile.DEEPEST + " deep", "Flatten them");
    }
    T result = part.get();
    depth--;
    return result;
  }

  private Matcher here(Pattern token) {
    return token.matcher(text).region(at, text.length());
  }

  private boolean sees(Pattern token) {
    return here(token).lookingAt();
  }

  private boolean take(Pattern token) {
    Matcher found = here(token);
    return found.lookingAt() && advanceTo(found.end());
  }

  private boolean take(String token) {
    return text.startsWith(token, at) && advanceTo(at + token.length());
  }

  private void expect(String token) {
    if (!take(token)) {
      throw unexpected("'" + token + "'");
    }
  }

  private String require(Pattern token, String expected) {
    Matcher found = here(token);
    if (!found.lookingAt()) {
      throw unexpected(expected);
    }
    advanceTo(found.end());
    return found.group();
  }

  /** Moves past a token, and past the white space and comments after it. Returns true. */
  private boolean advanceTo(int end) {
    Matcher blank = BLANK.matcher(text).region(end, text.length());
    for (int next = blank.lookingAt() ? blank.end() : end; at < next; at++) {
      lineNumber += text.charAt(at) == '\n' && at + 1 < text.length() ? 1 : 0;
    }
    return true;
  }

  private Line line() {
    return file.line(lineNumber);
  }

  private SpecException unexpected(String expected) {
    // Only one word is shown, since a password may follow.
    Matcher word = here(WORD);
    String found =
        at == text.length()
            ? "the end of the file"
            : quote(word.lookingAt() ? word.group() : Character.toString(text.codePointAt(at)));
    return line()
        .refuse(
            "This is not valid Logstash configuration: "
                + found
                + " stands in place of "
                + expected,
            "Correct it");
  }
}
