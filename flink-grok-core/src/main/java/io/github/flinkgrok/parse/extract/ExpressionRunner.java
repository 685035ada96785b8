package io.github.flinkgrok.parse.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.parse.extract.FieldTable.Role;
import io.github.flinkgrok.parse.plan.ExpressionFields;
import io.github.flinkgrok.parse.plan.StepSpec;
import io.github.flinkgrok.regex.Matcher;
import io.github.flinkgrok.regex.Outcome;
import io.github.flinkgrok.regex.text.Utf8;
import java.util.ArrayList;
import java.util.List;

/** Runs one expression, and sets the fields that somebody reads from each of its matches. */
final class ExpressionRunner {
  private record Named(Capture capture, Field field) {}

  private record Numbered(int group, Field field, Role role) {}

  private record Joined(Field field, List<Integer> groups) {}

  private final RunTimeNames names;
  private final FieldTable table;
  final Matcher matcher;
  private final int maxExec;
  private final boolean overwrite;
  private final Named[] named;
  private final Numbered[] numbered;
  private final Joined[] joined;
  private final ExpressionFields.Pair[] pairs;
  private final Field allGroups;
  private final int groupsRead;
  private final byte[] appendSeparator;

  /**
   * @param byPosition the fields that its groups set if they have no names
   */
  ExpressionRunner(
      ExpressionFields expression,
      StepSpec step,
      List<String> byPosition,
      RunTimeNames names,
      Workspace workspace) {
    this.names = names;
    table = workspace.table();
    allGroups = workspace.allGroups();
    matcher = expression.expression().matcher();
    maxExec = expression.maxExec();
    overwrite = step.overwrite();
    appendSeparator = step.expressions().appendSeparator().getBytes(UTF_8);
    pairs = expression.pairs().toArray(ExpressionFields.Pair[]::new);
    groupsRead = allGroups.read ? expression.groupFields().size() : 0;
    FieldRegistry registry = workspace.registry();
    named =
        expression.captures().entrySet().stream()
            .map(each -> new Named(each.getValue(), registry.planned(each.getKey())))
            .filter(each -> workspace.isRead(each.field()))
            .toArray(Named[]::new);
    joined =
        expression.joins().entrySet().stream()
            .map(each -> new Joined(registry.planned(each.getKey()), each.getValue()))
            .filter(each -> workspace.isRead(each.field()))
            .toArray(Joined[]::new);
    numbered =
        numbered(expression, byPosition, registry).stream()
            .filter(each -> workspace.isRead(each.field()))
            .toArray(Numbered[]::new);
  }

  private static List<Numbered> numbered(
      ExpressionFields expression, List<String> byPosition, FieldRegistry registry) {
    List<Numbered> groups = new ArrayList<>();
    for (int i = 0; i < expression.groupFields().size(); i++) {
      String name = expression.groupFields().get(i);
      boolean takenByPosition = expression.positional() && i < byPosition.size();
      if (takenByPosition) {
        groups.add(new Numbered(i + 1, registry.planned(byPosition.get(i)), Role.VALUE));
      }
      if (!expression.captures().containsKey(name)) {
        boolean onlyName = expression.positional() && !takenByPosition;
        groups.add(new Numbered(i + 1, registry.planned(name), onlyName ? Role.VALUE : Role.ALIAS));
      }
    }
    return groups;
  }

  Outcome run(byte[] bytes, int start, int end) {
    Outcome outcome = matcher.search(bytes, start, end, start);
    for (int taken = 1; outcome == Outcome.MATCH; taken++) {
      setFields(bytes);
      int from = taken == maxExec ? end + 1 : nextStart(bytes, end);
      if (from > end) {
        return Outcome.MATCH;
      }
      outcome = matcher.searchAgain(bytes, start, end, from);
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
        Field field = names.field(bytes, matcher.start(name), matcher.end(name));
        if (field != null) {
          set(field, pair.value().group(matcher), bytes, Role.VALUE);
        }
      }
    }
    if (joined.length > 0) {
      setJoined(bytes);
    }
    if (groupsRead > 0 && !table.has(allGroups)) {
      for (int group = 1; group <= groupsRead; group++) {
        // As in Drill, a group that took no part is empty here.
        int start = Math.max(matcher.start(group), 0);
        table.add(allGroups, bytes, start, Math.max(matcher.end(group), 0), Role.ALIAS);
      }
    }
  }

  private void setJoined(byte[] bytes) {
    Bytes joinedText = table.madeText();
    for (Joined each : joined) {
      int start = joinedText.length();
      for (int i = 0; i < each.groups().size(); i++) {
        int group = each.groups().get(i);
        joinedText.add(appendSeparator, 0, i == 0 ? 0 : appendSeparator.length);
        joinedText.add(bytes, matcher.start(group), matcher.end(group));
      }
      table.set(
          each.field(), joinedText.array(), start, joinedText.length(), Role.VALUE, overwrite);
    }
  }

  private void set(Field field, int group, byte[] bytes, Role role) {
    if (group >= 0) {
      table.set(field, bytes, matcher.start(group), matcher.end(group), role, overwrite);
    }
  }

  long handOvers() {
    return matcher.handOvers();
  }
}
