package io.github.flinkgrok.convert.cribl;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.config.JsExpression;
import io.github.flinkgrok.convert.flow.Flow;
import io.github.flinkgrok.convert.flow.Kind;
import io.github.flinkgrok.convert.flow.Term;
import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.Globs;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The Mask function in the view, where it replaces by constants and groups. */
record Mask(Flow flow) {
  private static final Pattern GROUP = Pattern.compile("\\$\\{g(\\d)}");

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
    ConfigNode written = rule.require("matchRegex");
    Replacement replacement =
        written.line().check("the mask", () -> Replacement.of(written.text()));
    ConfigNode expression = rule.require("replaceExpr");
    return expression
        .line()
        .check(
            "the mask",
            () -> {
              UnaryOperator<Term> change = replacing(replacement, new JsText(expression.text()));
              // A faulty reference is refused before any field is changed.
              var unused = change.apply(Term.UNSET);
              return change;
            });
  }

  private static UnaryOperator<Term> replacing(Replacement replacement, JsText js) {
    if (js.text().matches("g\\d")) {
      // Cribl keeps the match if the expression is undefined.
      String template = "${" + js.text() + "}";
      return text -> replacement.byTemplate(text, template, GROUP, replacement.group(text, 0));
    } else if (js.isPlainTemplate(GROUP)) {
      return text -> replacement.byTemplate(text, js.inner(), GROUP, Term.text("undefined"));
    }
    String constant = JsExpression.constant(js.text());
    return text -> replacement.byConstant(text, constant);
  }
}
