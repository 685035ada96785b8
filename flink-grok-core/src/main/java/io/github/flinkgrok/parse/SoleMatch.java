package io.github.flinkgrok.parse;

import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.regex.Matcher;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The match of the current event. Where one match is all that can set a field, a column reads its
 * text from here, and the field need not pass through the {@link FieldTable}.
 */
final class SoleMatch {
  private final List<ExpressionFields> expressions;
  private final boolean setsAllFields;
  private Text[] texts = {};

  SoleMatch(Plan plan) {
    expressions = plan.expressions();
    setsAllFields =
        plan.inputs.onlyExpressions()
            && !expressions.isEmpty()
            && !plan.spec.extraction().matchAll()
            && expressions.stream().allMatch(each -> each.maxExec() == 1 && !each.positional());
  }

  /** All fields are found in one loop, in which the processor can overlap the look-ups. */
  void set(int expression, Matcher matcher, byte[] bytes) {
    for (Text text : texts) {
      Capture capture = text.captures[expression];
      int group = capture == null ? -1 : capture.group(matcher);
      text.start = group < 0 ? -1 : matcher.start(group);
      text.end = group < 0 ? -1 : matcher.end(group);
      // It seldom changes, and storing a reference is not free.
      if (text.bytes != bytes) {
        text.bytes = bytes;
      }
    }
  }

  /** Empty if anything but a capture of that name can set the field. */
  Optional<Text> textOf(String field) {
    if (!setsAllFields || field.equals(Reserved.RAW.label) || Binder.isGroupField(field)) {
      return Optional.empty();
    }
    Optional<Text> known =
        Arrays.stream(texts).filter(text -> text.field.equals(field)).findFirst();
    if (known.isPresent()) {
      return known;
    }
    Text text = new Text(field, expressions);
    texts = Arrays.copyOf(texts, texts.length + 1);
    texts[texts.length - 1] = text;
    return Optional.of(text);
  }

  /** One field's text in the match. It starts at -1 if the field took no part. */
  static final class Text {
    private final String field;
    private final @Nullable Capture[] captures;

    byte[] bytes = {};
    int start = -1;
    int end = -1;

    private Text(String field, List<ExpressionFields> expressions) {
      this.field = field;
      captures = new Capture[expressions.size()];
      for (int i = 0; i < captures.length; i++) {
        for (Capture capture : expressions.get(i).captures()) {
          if (capture.name().equals(field)) {
            captures[i] = capture;
          }
        }
      }
    }
  }
}
