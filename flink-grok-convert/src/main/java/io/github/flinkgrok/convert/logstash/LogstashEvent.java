package io.github.flinkgrok.convert.logstash;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.convert.flow.Flow;
import io.github.flinkgrok.convert.flow.Guard;
import io.github.flinkgrok.convert.flow.Kind;
import io.github.flinkgrok.convert.flow.SqlFunction;
import io.github.flinkgrok.convert.flow.Term;
import io.github.flinkgrok.convert.script.SourceTable;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.Capture;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An event in Logstash's terms: field references, {@code %{...}} in strings, and tags. */
final class LogstashEvent {
  static final String TIMESTAMP = "@timestamp";

  /** The settings that every filter has. */
  static final List<String> DECORATIONS =
      List.of("add_field", "remove_field", "add_tag", "remove_tag");

  private static final Pattern REFERENCE = Pattern.compile("%\\{(\\{[^}]*+}|[^}]++)}");
  private static final Pattern INDEXED = Pattern.compile("(?s)(.+)\\.(-?\\d{1,6})");

  final Flow flow;
  final Tags tags;

  /** Whether JSON has been parsed, so that any field may be an object with unknown keys. */
  private boolean hasJson;

  /** The new names of such fields. */
  private final Set<String> movedObjects = new HashSet<>();

  LogstashEvent(Flow flow) {
    this.flow = flow;
    tags = new Tags(flow);
  }

  /** {@code [source][ip]} is {@code source.ip}. */
  static String name(String reference) {
    String name = Capture.dotted(reference);
    if (name.isBlank() || name.contains("%{")) {
      throw new SpecException(
          "The field name "
              + quote(reference)
              + " is blank or depends on the event. Write it out.");
    }
    return name;
  }

  /** The name of a field that a filter sets. */
  static String target(String reference) {
    String name = name(reference);
    if (SourceTable.isReserved(name) || name.equals(Tags.FIELD)) {
      throw new SpecException("The field " + quote(name) + " is reserved. Give it another name.");
    }
    return name;
  }

  /** A field, and the fields inside it. */
  static Predicate<String> within(String name) {
    return each -> each.equals(name) || each.startsWith(name + ".");
  }

  Term get(String reference) {
    return get(reference, flow::get);
  }

  /** The same for what a condition or a parser reads, with a note if nothing sets it. */
  Term getExpected(String reference) {
    return get(reference, flow::getExpected);
  }

  private Term get(String reference, Function<String, Term> reader) {
    String name = name(reference);
    if (name.equals(Tags.FIELD)) {
      return tags.list();
    }
    for (String moved : movedObjects) {
      if (name.startsWith(moved + ".") && !flow.names().contains(name)) {
        throw new SpecException(
            "It reads a key of the renamed object "
                + quote(moved)
                + ". Rename that key by itself.");
      }
    }
    Matcher indexed = INDEXED.matcher(name);
    if (!indexed.matches() || flow.names().contains(name)) {
      return reader.apply(name);
    }
    Term list = reader.apply(indexed.group(1));
    int index = Integer.parseInt(indexed.group(2));
    if (list.kind() != Kind.LIST && !list.equals(Term.UNSET)) {
      throw new SpecException(
          "%s has no translation, as only what 'split' gives can be indexed."
              .formatted(quote(reference)));
    }
    return (index >= 0
            ? SqlFunction.of(Kind.LIST, Kind.TEXT, "(", ")[" + (index + 1) + "]")
            : SqlFunction.of(
                Kind.LIST, Kind.TEXT, "(", ")[CARDINALITY(", ") - " + (-index - 1) + "]"))
        .of(list);
  }

  /** Whether a field has a value, or holds one that has. */
  Guard exists(String reference) {
    String name = name(reference);
    if (name.equals(Tags.FIELD)) {
      return tags.any();
    }
    List<Guard> ways = new ArrayList<>();
    inside(name).forEach(inner -> ways.add(Guard.isFilled(flow.get(inner))));
    ways.add(Guard.isFilled(ways.isEmpty() ? getExpected(reference) : get(reference)));
    return Guard.or(ways);
  }

  private List<String> inside(String name) {
    return flow.names().stream().filter(each -> each.startsWith(name + ".")).toList();
  }

  /** A string with {@code %{field}} in it. The reference to a missing field stays as it is. */
  Term format(String text) {
    List<Term> parts = new ArrayList<>();
    int end = 0;
    for (Matcher found = REFERENCE.matcher(text); found.find(); end = found.end()) {
      if (found.start() > end) {
        parts.add(Term.text(text.substring(end, found.start())));
      }
      parts.add(reference(found.group(1)));
    }
    if (end < text.length() || parts.isEmpty()) {
      parts.add(Term.text(text.substring(end)));
    }
    return parts.size() == 1 && parts.get(0).kind() == Kind.TEXT
        ? parts.get(0)
        : Term.joined(parts);
  }

  private Term reference(String inner) {
    if (inner.startsWith("+") || inner.startsWith("{")) {
      String pattern =
          inner.startsWith("+")
              ? DateFilter.format(inner.substring(1))
              : inner.substring(1, inner.length() - 1);
      if (!pattern.matches("(?:[yMdHmsS]|[^a-zA-Z%'\\[\\]{}#]|'[^']*+')*+")) {
        throw new SpecException(
            "The time format " + quote(inner) + " has no translation. Use y, M, d, H, m, s and S.");
      }
      return SqlFunction.formatTime(pattern).of(flow.get(TIMESTAMP));
    }
    Term value = get(inner);
    return name(inner).equals(TIMESTAMP) ? value : Term.spelled(value, "%{" + inner + "}");
  }

  void rename(String fromReference, String toReference) {
    String from = target(fromReference);
    String to = target(toReference);
    List<String> inside = inside(from);
    if (hasJson && flow.peek(from) instanceof Term.Field) {
      movedObjects.add(to);
    }
    flow.rename(from, to);
    inside.forEach(name -> flow.rename(name, to + name.substring(from.length())));
  }

  void remove(String reference) {
    String name = name(reference);
    if (name.equals(Tags.FIELD)) {
      tags.clear();
      return;
    }
    // Where the keys of an object cannot be taken out of _fields, they stay there.
    flow.removeOthers(hasJson ? List.of(name, name + ".*") : List.of(name), () -> {});
    flow.remove(within(name));
  }

  /** Says that JSON was parsed into the field with this prefix, or into the event itself. */
  void parsedJson(String prefix) {
    hasJson = true;
    if (prefix.isEmpty()) {
      tags.comeWithTheEvent();
      Term time = flow.time(flow.tableField(TIMESTAMP), List.of("ISO8601"), Map.of());
      flow.change(TIMESTAMP, old -> Term.first(time, old.kind() == Kind.TIME ? old : Term.UNSET));
    }
  }

  /** Does what every filter does to the events on which it succeeds, in Logstash's order. */
  void decorate(Plugin plugin) {
    forEachPair(
        plugin, "add_field", pair -> pair.values().forEach(value -> addField(pair.key(), value)));
    forEachText(plugin, "remove_field", this::remove);
    forEachText(plugin, "add_tag", this::addTag);
    forEachText(plugin, "remove_tag", tag -> tags.remove(tag, format(tag)));
  }

  void addField(String reference, String value) {
    if (name(reference).equals(Tags.FIELD)) {
      addTag(value);
    } else {
      flow.add(target(reference), format(value));
    }
  }

  void addTag(String tag) {
    tags.add(tag, format(tag));
  }

  /** Translates each entry of a hash whose keys are the fields that it changes. */
  void forEachPair(Plugin plugin, String key, Consumer<Plugin.Pair> translate) {
    flow.attempt(
        plugin.lineOf(key),
        quote(key),
        name -> true,
        () -> {
          for (Plugin.Pair pair : plugin.pairs(key)) {
            boolean moves = key.matches("rename|copy");
            flow.attempt(
                pair.line(),
                quote(key),
                mayBe(pair.key()).or(moves ? mayBe(pair.value()) : name -> false),
                () -> translate.accept(pair));
          }
        });
  }

  /** Translates each item of a list of the fields or tags that it changes. */
  void forEachText(Plugin plugin, String key, Consumer<String> translate) {
    Line line = plugin.lineOf(key);
    flow.attempt(
        line,
        quote(key),
        name -> true,
        () -> {
          for (String text : plugin.texts(key)) {
            Predicate<String> changed = key.endsWith("_tag") ? Tags::isTag : mayBe(text);
            flow.attempt(line, quote(key), changed, () -> translate.accept(text));
          }
        });
  }

  /** The fields that a reference can stand for, if part of it depends on the event. */
  static Predicate<String> mayBe(String reference) {
    String name = Capture.dotted(reference);
    int variable = name.indexOf("%{");
    if (name.equals(Tags.FIELD)) {
      return Tags::isTag;
    }
    return variable < 0 ? within(name) : each -> each.startsWith(name.substring(0, variable));
  }
}
