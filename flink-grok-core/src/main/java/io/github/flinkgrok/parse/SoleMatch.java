package io.github.flinkgrok.parse;

import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.regex.Matcher;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The match of the current event. Where one match is all that can set a field, a column reads its
 * group from here, and the field need not pass through the {@link FieldTable}.
 */
final class SoleMatch {
  private final List<ExpressionFields> expressions;
  private final boolean setsAllFields;

  private @Nullable Matcher matcher;
  private int expression;
  private byte[] bytes = {};

  SoleMatch(Plan plan) {
    expressions = plan.expressions();
    setsAllFields =
        plan.inputs.onlyExpressions()
            && !expressions.isEmpty()
            && !plan.spec.extraction().matchAll()
            && expressions.stream().allMatch(each -> each.maxExec() == 1 && !each.positional());
  }

  void set(int expression, Matcher matcher, byte[] bytes) {
    this.expression = expression;
    // These seldom change, and storing a reference is not free.
    if (this.matcher != matcher) {
      this.matcher = matcher;
    }
    if (this.bytes != bytes) {
      this.bytes = bytes;
    }
  }

  /** Empty if anything but a capture of that name can set the field. */
  Optional<Reader> readerOf(String field) {
    if (!setsAllFields || field.equals(Reserved.RAW.label) || Binder.isGroupField(field)) {
      return Optional.empty();
    }
    Reader reader = new Reader();
    for (int i = 0; i < expressions.size(); i++) {
      for (Capture capture : expressions.get(i).captures()) {
        if (capture.name().equals(field)) {
          reader.captures[i] = capture;
        }
      }
    }
    return Optional.of(reader);
  }

  /** Reads one field. */
  final class Reader {
    private final @Nullable Capture[] captures = new Capture[expressions.size()];

    /** Points the cursor at the field's text, if it took part in the match. */
    boolean read(TextCursor cursor) {
      Matcher groups = matcher;
      Capture capture = captures[expression];
      if (groups == null || capture == null) {
        return false;
      }
      int group = capture.group(groups);
      if (group >= 0) {
        cursor.set(bytes, groups.start(group), groups.end(group));
      }
      return group >= 0;
    }
  }
}
