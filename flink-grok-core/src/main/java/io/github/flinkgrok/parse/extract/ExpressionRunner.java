package io.github.flinkgrok.parse.extract;

import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.parse.extract.FieldTable.Role;
import io.github.flinkgrok.parse.plan.ExpressionFields;
import io.github.flinkgrok.regex.Matcher;
import io.github.flinkgrok.regex.Outcome;
import io.github.flinkgrok.regex.text.Utf8;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Runs one expression, and sets the fields that somebody reads from each of its matches. */
final class ExpressionRunner {
  private record Named(Capture capture, Field field) {}

  private record Numbered(int group, Field field, Role role) {}

  private final FieldRegistry registry;
  private final FieldTable table;
  final Matcher matcher;
  private final int maxExec;
  private final Named[] named;
  private final Numbered[] numbered;
  private final ExpressionFields.Pair[] pairs;
  private final Field allGroups;
  private final int groupsRead;

  ExpressionRunner(
      ExpressionFields expression,
      List<String> byPosition,
      FieldRegistry registry,
      FieldTable table,
      Field allGroups,
      boolean listsFields) {
    this.registry = registry;
    this.table = table;
    this.allGroups = allGroups;
    matcher = expression.expression().matcher();
    maxExec = expression.maxExec();
    pairs = expression.pairs().toArray(ExpressionFields.Pair[]::new);
    groupsRead = allGroups.read ? expression.groups() : 0;

    Predicate<Field> isRead = field -> listsFields || field.read || field.spellings.length > 0;
    List<Named> captures = new ArrayList<>();
    for (Capture capture : expression.captures()) {
      captures.add(new Named(capture, registry.planned(capture.name())));
    }
    named =
        captures.stream()
            .filter(each -> isRead.test(each.field()) || isRead.test(each.field().base))
            .toArray(Named[]::new);

    List<Numbered> groups = new ArrayList<>();
    for (int i = 0; i < expression.groups(); i++) {
      Field field = registry.planned(Capture.positionalName(i));
      boolean takenByPosition = expression.positional() && i < byPosition.size();
      if (takenByPosition) {
        groups.add(new Numbered(i + 1, registry.planned(byPosition.get(i)), Role.VALUE));
      }
      if (captures.stream().noneMatch(each -> each.field() == field)) {
        boolean onlyName = expression.positional() && !takenByPosition;
        groups.add(new Numbered(i + 1, field, onlyName ? Role.VALUE : Role.ALIAS));
      }
    }
    numbered = groups.stream().filter(each -> isRead.test(each.field())).toArray(Numbered[]::new);
  }

  Outcome run(byte[] bytes, int start, int end) {
    Outcome outcome = matcher.search(bytes, start, end, start);
    for (int taken = 1; outcome == Outcome.MATCH; taken++) {
      setFields(bytes);
      int from = taken == maxExec ? end + 1 : nextStart(bytes, end);
      if (from > end) {
        return Outcome.MATCH;
      }
      outcome = matcher.search(bytes, start, end, from);
      if (outcome == Outcome.NO_MATCH) {
        return Outcome.MATCH;
      }
    }
    return outcome;
  }

  /** Where the last match ended, or a character later if it was empty. */
  private int nextStart(byte[] bytes, int end) {
    int from = matcher.end(0);
    if (from > matcher.start(0)) {
      return from;
    }
    return from == end ? end + 1 : Utf8.after(bytes, from, end);
  }

  private void setFields(byte[] bytes) {
    for (Named each : named) {
      set(each.field(), each.capture().group(matcher), bytes, Role.VALUE);
    }
    for (Numbered each : numbered) {
      if (matcher.start(each.group()) >= 0) {
        set(each.field(), each.group(), bytes, each.role());
      }
    }
    for (ExpressionFields.Pair pair : pairs) {
      int name = pair.name().group(matcher);
      if (name >= 0 && matcher.start(name) < matcher.end(name)) {
        Field field = registry.namedByGroup(bytes, matcher.start(name), matcher.end(name));
        set(field, pair.value().group(matcher), bytes, Role.VALUE);
      }
    }
    if (groupsRead > 0 && !table.has(allGroups)) {
      for (int group = 1; group <= groupsRead; group++) {
        // As in Drill, a group that took no part is empty here.
        int start = Math.max(matcher.start(group), 0);
        table.add(allGroups, bytes, start, Math.max(matcher.end(group), 0), Role.ALIAS);
      }
    }
  }

  private void set(Field field, int group, byte[] bytes, Role role) {
    if (group >= 0) {
      table.set(field, bytes, matcher.start(group), matcher.end(group), role);
    }
  }

  long handOvers() {
    return matcher.handOvers();
  }
}
