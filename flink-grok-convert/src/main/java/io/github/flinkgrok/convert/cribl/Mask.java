package io.github.flinkgrok.convert.cribl;

import static io.github.flinkgrok.convert.ddl.CreateTable.literal;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.config.JsExpression;
import io.github.flinkgrok.config.JsRegex;
import io.github.flinkgrok.convert.flow.Flow;
import io.github.flinkgrok.convert.flow.Kind;
import io.github.flinkgrok.convert.flow.SqlFunction;
import io.github.flinkgrok.convert.flow.Term;
import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.Globs;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The Mask function with constant replacements, as {@code REGEXP_REPLACE} in the view. */
record Mask(Flow flow) {
  /** The names and globs of the fields that a mask applies to. */
  static List<String> globs(ConfigNode conf) {
    return conf.get("fields").isEmpty()
        ? List.of("_raw")
        : Functions.texts(conf, "fields").stream().map(String::strip).toList();
  }

  void translate(ConfigNode conf) {
    conf.allowOnly("rules", "fields", "flags", "depth");
    if (!conf.list("flags").isEmpty() || !Functions.text(conf, "depth", "5").equals("5")) {
      throw new SpecException("Only the defaults of flags and depth have a translation.");
    }
    if (flow.isSkipping()) {
      throw new SpecException("Whether it runs depends on an untranslated part.");
    }
    List<UnaryOperator<Term>> rules =
        conf.list("rules").stream()
            .filter(rule -> !rule.flag("disabled", false))
            .map(Mask::rule)
            .toList();
    for (String name : fields(globs(conf))) {
      rules.forEach(rule -> flow.change(name, rule));
    }
  }

  private List<String> fields(List<String> globs) {
    for (String glob : globs) {
      if (!glob.contains("*")) {
        // A key of _fields gets a column once it has come up.
        var unused = flow.peek(glob.replaceFirst("^!", ""));
      } else if (flow.hasOtherFields()) {
        throw new SpecException("A wildcard cannot be applied to _fields. List the names.");
      }
    }
    Globs matcher = new Globs(globs);
    // A wildcard masks no internal field.
    List<String> names =
        flow.names().stream()
            .filter(name -> matcher.match(name) && (!name.startsWith("__") || globs.contains(name)))
            .toList();
    for (String name : names) {
      if (flow.peek(name).kind() != Kind.TEXT || flow.hasSeveralValues(name)) {
        throw new SpecException(
            "It masks %s, which is a time or can have several values. Mask it in a query on the view."
                .formatted(quote(name)));
      }
    }
    return names;
  }

  private static UnaryOperator<Term> rule(ConfigNode rule) {
    ConfigNode expression = rule.require("replaceExpr");
    String replacement =
        expression.line().check("the mask", () -> JsExpression.constant(expression.text()));
    ConfigNode written = rule.require("matchRegex");
    String regex = written.line().check("the mask", () -> javaRegex(written.text()));
    if (Extractions.isGlobal(written.text())) {
      return replacing(regex, replacement)::of;
    }
    // SQL replaces every match, so the text is cut in two at the end of the first.
    // The head's guard keeps a regex that can match nothing from matching again at the end.
    SqlFunction head = replacing("(?:\\A|(?!\\G))(?:" + regex + ")(?s:.*)", replacement);
    SqlFunction tail = replacing("\\A(?:(?s:.*?)(?:" + regex + ")|(?s:.*))", "");
    return text -> Term.joined(List.of(head.of(text), tail.of(text)));
  }

  /** Flink gives NULL for a regex that Java does not take, so it is tried here. */
  private static String javaRegex(String written) {
    String regex = JsRegex.translate(written);
    JsGroups.refuseDifferences(
        ExpressionSpec.of(Dialect.REGEX, regex, PatternLibrary.EMPTY, Extent.ANYWHERE).tree());
    try {
      return Pattern.compile(regex).pattern();
    } catch (PatternSyntaxException e) {
      throw new SpecException("Java's regexes do not take it: " + e.getDescription() + ".", e);
    }
  }

  private static SqlFunction replacing(String regex, String replacement) {
    String arguments = ", " + literal(regex) + ", " + literal(replacement) + ")";
    return SqlFunction.of(Kind.TEXT, Kind.TEXT, "REGEXP_REPLACE(", arguments);
  }
}
