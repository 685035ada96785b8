package io.github.flinkgrok.convert.cribl;

import static io.github.flinkgrok.convert.ddl.CreateTable.literal;

import io.github.flinkgrok.config.JsRegex;
import io.github.flinkgrok.convert.flow.Kind;
import io.github.flinkgrok.convert.flow.SqlFunction;
import io.github.flinkgrok.convert.flow.Term;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** JavaScript's replacing of a regex's first match, or of all, in SQL. */
record Replacement(Pattern regex, boolean isGlobal) {
  /** Flink gives NULL for a regex that Java does not take, so it is tried here. */
  static Replacement of(String written) {
    String regex = JsRegex.translate(written);
    JsGroups.refuseDifferences(
        ExpressionSpec.of(Dialect.REGEX, regex, PatternLibrary.EMPTY, Extent.ANYWHERE).tree());
    try {
      return new Replacement(Pattern.compile(regex), Extractions.isGlobal(written));
    } catch (PatternSyntaxException e) {
      throw new SpecException("Java's regexes do not take it: " + e.getDescription() + ".", e);
    }
  }

  static Replacement ofText(String sought) {
    return new Replacement(Pattern.compile(Pattern.quote(sought)), /* isGlobal= */ false);
  }

  Term byConstant(Term text, String constant) {
    return isGlobal
        ? replace(text, regex.pattern(), constant)
        : Term.joined(List.of(head(text, constant), tail(text)));
  }

  /**
   * Replaces by a text that may refer to groups.
   *
   * @param reference finds a reference in the template, and captures its number
   * @param absent stands for a group that took no part
   */
  Term byTemplate(Term text, String template, Pattern reference, Term absent) {
    if (!reference.matcher(template).find()) {
      return byConstant(text, template);
    } else if (isGlobal) {
      throw new SpecException("A replacement with groups has no translation with the flag g.");
    }
    // Without a match the head is unset, and so is all that is joined to it.
    List<Term> parts = new ArrayList<>(List.of(headIfFound(text)));
    int end = 0;
    for (Matcher found = reference.matcher(template); found.find(); end = found.end()) {
      parts.add(Term.text(template.substring(end, found.start())));
      parts.add(Term.first(group(text, Integer.parseInt(found.group(1))), absent));
    }
    parts.addAll(List.of(Term.text(template.substring(end)), tail(text)));
    parts.removeIf(Term.text("")::equals);
    // The outer join keeps Flow from taking this for a parser's value with a fallback.
    return Term.joined(List.of(Term.first(Term.joined(parts), text)));
  }

  /** A group of the first match. */
  Term group(Term text, int number) {
    if (number > regex.matcher("").groupCount()) {
      throw new SpecException("The regex has no group " + number + ".");
    }
    return call("REGEXP_EXTRACT", text, regex.pattern(), String.valueOf(number));
  }

  /**
   * The text before the first match, and a constant. SQL replaces every match, so this one takes
   * the rest along. The guard keeps a regex that can match nothing from matching again at the end.
   */
  private Term head(Term text, String constant) {
    return replace(text, "(?:\\A|(?!\\G))(?:" + regex.pattern() + ")(?s:.*)", constant);
  }

  private Term headIfFound(Term text) {
    return call("REGEXP_EXTRACT", text, "\\A(?s:.*?)(?=" + regex.pattern() + ")", "0");
  }

  /** The text after the first match; empty without one. */
  private Term tail(Term text) {
    return replace(text, "\\A(?:(?s:.*?)(?:" + regex.pattern() + ")|(?s:.*))", "");
  }

  private static Term replace(Term text, String regex, String constant) {
    return call("REGEXP_REPLACE", text, regex, literal(constant));
  }

  private static Term call(String function, Term text, String regex, String last) {
    String arguments = ", " + literal(regex) + ", " + last + ")";
    return SqlFunction.of(Kind.TEXT, Kind.TEXT, function + "(", arguments).of(text);
  }
}
