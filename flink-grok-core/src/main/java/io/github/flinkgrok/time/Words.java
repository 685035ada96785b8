package io.github.flinkgrok.time;

import org.jspecify.annotations.Nullable;

/** Words with a number each, matched in any letter case. Filled once, then only read. */
final class Words {
  static final int NONE = Integer.MIN_VALUE;

  // Each instance is a node of a trie, with one slot for each character from `lowest` up.
  private @Nullable Words[] next = {};
  private int lowest;
  private int value = NONE;

  /** Adds a word, unless it has a number already. */
  void add(String word, int number) {
    Words node = this;
    for (int character : word.codePoints().map(TimeCursor::fold).toArray()) {
      node = node.childFor(character);
    }
    if (node.value == NONE) {
      node.value = number;
    }
  }

  /** Takes the longest word and gives its number; or gives {@link #NONE} and stays in place. */
  int take(TimeCursor text) {
    int found = NONE;
    int foundEnd = text.at;
    for (Words node = child(text.takeFolded());
        node != null;
        node = node.child(text.takeFolded())) {
      if (node.value != NONE) {
        found = node.value;
        foundEnd = text.at;
      }
    }
    text.at = foundEnd;
    return found;
  }

  /** As {@link #take}, but not the start of a longer word. */
  int takeWhole(TimeCursor text) {
    int start = text.at;
    int found = take(text);
    if (found != NONE && TimeCursor.isLetter(text.peek(0))) {
      text.at = start;
      return NONE;
    }
    return found;
  }

  private @Nullable Words child(int character) {
    int slot = character - lowest;
    return slot >= 0 && slot < next.length ? next[slot] : null;
  }

  private Words childFor(int character) {
    Words child = child(character);
    if (child == null) {
      int oldLowest = next.length == 0 ? character : lowest;
      lowest = Math.min(oldLowest, character);
      @Nullable Words[] wider =
          new Words[Math.max(oldLowest + next.length, character + 1) - lowest];
      System.arraycopy(next, 0, wider, oldLowest - lowest, next.length);
      next = wider;
      child = new Words();
      next[character - lowest] = child;
    }
    return child;
  }
}
