package io.github.flinkgrok.convert.logstash;

import io.github.flinkgrok.convert.ddl.CreateTable;
import io.github.flinkgrok.convert.flow.Flow;
import io.github.flinkgrok.convert.flow.Guard;
import io.github.flinkgrok.convert.flow.Kind;
import io.github.flinkgrok.convert.flow.Operator;
import io.github.flinkgrok.convert.flow.SqlFunction;
import io.github.flinkgrok.convert.flow.Term;
import io.github.flinkgrok.event.Messages;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** An event's tags. Each tag that the pipeline names is a value of its own, set or not. */
final class Tags {
  static final String FIELD = "tags";

  private static final String TAG = Flow.PRIVATE + "tag ";

  /** The tags of a JSON event, as a list and as its JSON text. */
  private static final String OWN_LIST = Flow.PRIVATE + "tags";

  private static final String OWN_TEXT = Flow.PRIVATE + "tags text";

  private final Flow flow;

  /** As they are written, with any {@code %{field}}. */
  private final Set<String> named = new LinkedHashSet<>();

  private boolean inEvent;

  Tags(Flow flow) {
    this.flow = flow;
  }

  static boolean isTag(String name) {
    return name.startsWith(TAG);
  }

  /** The tags that start with this text. */
  static Predicate<String> startingWith(String start) {
    return name -> name.startsWith(TAG + start);
  }

  void add(String written, Term tag) {
    named.add(written);
    flow.change(TAG + written, old -> tag);
  }

  void remove(String written, Term tag) {
    flow.set(TAG + written, Term.UNSET);
    if (inEvent && tag instanceof Term.Text) {
      String argument = ", " + CreateTable.literal(written) + ")";
      flow.change(OWN_LIST, SqlFunction.of(Kind.LIST, Kind.LIST, "ARRAY_REMOVE(", argument)::of);
      flow.set(OWN_TEXT + " without " + written, Term.text("true"));
    }
  }

  void clear() {
    named.forEach(written -> flow.set(TAG + written, Term.UNSET));
    flow.set(OWN_LIST, Term.UNSET);
    flow.set(OWN_TEXT, Term.UNSET);
  }

  /** Takes in the key {@code tags} of the JSON that was parsed last. */
  void comeWithTheEvent() {
    inEvent = true;
    if (flow.tableField(FIELD) instanceof Term.Field field) {
      flow.set(OWN_LIST, new Term.Typed(field, Kind.LIST, Map.of()));
      flow.set(OWN_TEXT, field);
    }
  }

  Guard has(String tag) {
    if (!inEvent && !named.contains(tag) && !tag.startsWith("_") && !flow.isUnknown(TAG + tag)) {
      flow.expected(
          TAG + tag,
          "Nothing that runs before this adds the tag " + Messages.quote(tag),
          "tags=" + tag);
    }
    List<Guard> ways = new ArrayList<>(List.of(Guard.isSet(flow.get(TAG + tag))));
    for (String written : named) {
      if (written.contains("%{")) {
        ways.add(Guard.same(flow.get(TAG + written), Term.text(tag)));
      }
    }
    Term own = flow.peek(OWN_TEXT);
    ways.add(
        Guard.and(
            Guard.or(
                Guard.check(own, Operator.INCLUDES, '"' + tag + '"'),
                Guard.same(own, Term.text(tag))),
            Guard.not(Guard.isSet(flow.peek(OWN_TEXT + " without " + tag)))));
    return Guard.or(ways);
  }

  Guard any() {
    return Guard.or(
        Stream.concat(named.stream().map(written -> TAG + written), Stream.of(OWN_TEXT))
            .map(name -> Guard.isSet(flow.get(name)))
            .toList());
  }

  /** All tags, in the order in which the pipeline names them. */
  Term list() {
    List<Term> items = new ArrayList<>(List.of(flow.peek(inEvent ? OWN_LIST : FIELD)));
    named.forEach(written -> items.add(flow.peek(TAG + written)));
    Term list = Term.list(items);
    return inEvent ? SqlFunction.of(Kind.LIST, Kind.LIST, "ARRAY_DISTINCT(", ")").of(list) : list;
  }
}
