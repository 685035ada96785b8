package io.github.flinkgrok.breaker.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.breaker.settings.BreakerSettings;
import io.github.flinkgrok.breaker.settings.Rule;
import io.github.flinkgrok.breaker.text.BreakerInput;
import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.decode.Stage;
import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.regex.Outcome;
import io.github.flinkgrok.regex.text.Utf8;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** Waits for the start of a stream, and gives the whole stream to the first rule that fits it. */
@Internal
public final class RuleChooser implements Stage {
  private final BreakerInput input;
  private final List<RuleChoice> choices;

  /** The choices' rules, the fallback, and then for each choice its {@link #undecided} rule. */
  private final List<Rule> rules;

  private final List<ConditionMatcher> conditions;
  private final Function<Rule, Stage> newStage;
  private final int wanted;

  /** What saved state calls each rule, so that the rules may be reordered before a restore. */
  private final List<String> names = new ArrayList<>();

  private final Map<String, Stage> stages = new HashMap<>();
  private final Bytes start = new Bytes();
  private int characters;
  private String chosenName = "";
  private @Nullable Stage chosen;

  /**
   * @param rules those of the choices, then the one for a stream that no choice takes
   */
  public RuleChooser(
      List<RuleChoice> choices,
      List<Rule> rules,
      BreakerInput input,
      Function<Rule, Stage> newStage) {
    this.input = input;
    this.choices = choices;
    this.rules =
        Stream.concat(rules.stream(), choices.stream().map(RuleChooser::undecided)).toList();
    this.conditions =
        choices.stream().map(choice -> new ConditionMatcher(choice.condition())).toList();
    this.newStage = newStage;
    this.wanted = choices.stream().mapToInt(RuleChoice::minRawLength).reduce(1, Math::max);
    Map<String, Integer> uses = new HashMap<>();
    for (Rule rule : this.rules) {
      String name = "'" + rule.label() + "' (" + rule.shape() + ")";
      int use = uses.merge(name, 1, Integer::sum);
      names.add(use == 1 ? name : name + " number " + use);
    }
  }

  /** Rejects each line of a stream on which a choice's condition reached the matcher's limit. */
  private static Rule undecided(RuleChoice choice) {
    Rule rule = choice.rule();
    String detail =
        "the condition of rule %s needs too much work on the start of this stream"
            .formatted(Messages.quote(rule.label()));
    return new Rule(
        rule.label(),
        new BreakerSettings.Plain(BreakerType.LINE),
        rule.maxEventBytes(),
        List.of(),
        rule.timing(),
        () -> event -> event.reject(Reason.MATCH_LIMIT, detail));
  }

  @Override
  public void accept(byte[] bytes, int from, int end) {
    int i = from;
    if (chosen == null) {
      // The limit in bytes ends the wait on invalid text that has only continuation bytes.
      for (; i < end && start.length() < wanted * 4; i++) {
        if (!Utf8.isContinuation(bytes[i]) && characters++ == wanted) {
          break;
        }
        start.add(bytes[i]);
      }
      if (i == end) {
        return;
      }
    }
    chosen().accept(bytes, i, end);
  }

  private Stage chosen() {
    if (chosen != null) {
      return chosen;
    }
    Stage stage = choose(firstRuleThatFits());
    stage.accept(start.array(), 0, start.length());
    start.clear();
    return stage;
  }

  private int firstRuleThatFits() {
    int fallback = choices.size();
    for (int index = 0; index < fallback; index++) {
      Outcome outcome = test(index);
      if (outcome != Outcome.NO_MATCH) {
        return outcome == Outcome.MATCH ? index : fallback + 1 + index;
      }
    }
    return fallback;
  }

  /** Tests one choice on as much of the stream's start as it asks for. */
  private Outcome test(int index) {
    RuleChoice choice = choices.get(index);
    ConditionMatcher condition = conditions.get(index);
    for (int field = 0; field < condition.fields().size(); field++) {
      String name = condition.fields().get(field);
      String value =
          switch (name) {
            case "_raw" -> firstCharacters(Math.max(1, choice.minRawLength()));
            case "source" -> input.source;
            default -> choice.fields().get(name);
          };
      if (value != null) {
        byte[] bytes = value.getBytes(UTF_8);
        condition.set(field, bytes, 0, bytes.length);
      }
    }
    return condition.test();
  }

  private String firstCharacters(int most) {
    String text = start.text();
    int count = Math.min(most, text.codePointCount(0, text.length()));
    return text.substring(0, text.offsetByCodePoints(0, count));
  }

  private Stage choose(int index) {
    chosenName = names.get(index);
    Stage stage = stages.computeIfAbsent(chosenName, unused -> newStage.apply(rules.get(index)));
    chosen = stage;
    return stage;
  }

  @Override
  public void flush(boolean last) {
    if (chosen != null || !start.isEmpty()) {
      chosen().flush(last);
    }
  }

  @Override
  public long held() {
    return chosen != null ? chosen.held() : start.isEmpty() ? NOTHING : 0;
  }

  @Override
  public void state(StageState state) {
    state.bytes(start);
    characters = state.count(characters);
    chosenName = state.text(chosenName);
    if (chosen == null && !chosenName.isEmpty()) {
      if (!names.contains(chosenName)) {
        throw new IllegalStateException("the stream's rule " + chosenName + " is gone");
      }
      choose(names.indexOf(chosenName));
    }
    if (chosen != null) {
      chosen.state(state);
    }
    if (chosenName.isEmpty()) {
      chosen = null;
    }
  }
}
