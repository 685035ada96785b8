package io.github.flinkgrok.parse.extract;

import io.github.flinkgrok.parse.plan.ExpressionFields;
import io.github.flinkgrok.regex.Regex;
import io.github.flinkgrok.regex.Shortlist;
import java.util.List;

/** Walks the expressions of a list that could match a text, in order. */
final class Candidates {
  /** In a shorter list, trying each expression costs less than a pass over the text. */
  private static final int MIN_LIST_TO_PREFILTER = 5;

  private static final int BLOCK = Shortlist.MAX_REGEXES;

  private final int count;
  private final Shortlist[] blocks;
  private long block;

  Candidates(List<ExpressionFields> expressions) {
    count = expressions.size();
    blocks = new Shortlist[count < MIN_LIST_TO_PREFILTER ? 0 : (count + BLOCK - 1) / BLOCK];
    for (int i = 0; i < blocks.length; i++) {
      List<Regex> regexes =
          expressions.stream()
              .skip((long) i * BLOCK)
              .limit(BLOCK)
              .map(each -> each.expression().regex())
              .toList();
      blocks[i] = new Shortlist(regexes);
    }
  }

  /**
   * The first candidate at or after {@code from}, or the list's size. For each text, start at 0 and
   * go on just after the last answer.
   */
  int next(int from, byte[] text, int start, int end) {
    if (blocks.length == 0) {
      return from;
    }
    for (int index = from; index < count; index += BLOCK - index % BLOCK) {
      if (index % BLOCK == 0) {
        block = blocks[index / BLOCK].candidates(text, start, end);
      }
      long later = block >>> (index % BLOCK);
      if (later != 0) {
        return index + Long.numberOfTrailingZeros(later);
      }
    }
    return count;
  }
}
