package io.github.flinkgrok.convert.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Which of the fields that have no column of their own are left in {@code _fields}. */
final class OtherFields {
  private final List<String> hidden = new ArrayList<>();
  private final List<String> removed = new ArrayList<>();

  /** The one removal with exceptions, as {@code map-fields} has it. It must come last there. */
  private final List<String> selective = new ArrayList<>();

  private final List<Runnable> ifUndone = new ArrayList<>();

  /**
   * Returns false if one list of globs cannot say this together with the earlier removals.
   *
   * @param globs the first that fits a name decides, and one with {@code !} keeps it
   */
  boolean remove(List<String> globs, Runnable undone) {
    boolean hasExceptions = globs.stream().anyMatch(glob -> glob.startsWith("!"));
    if (hasExceptions && !selective.isEmpty()) {
      return false;
    }
    globs.stream()
        .map(glob -> glob.startsWith("!") ? glob.substring(1) : "!" + glob)
        .forEach((hasExceptions ? selective : removed)::add);
    ifUndone.add(undone);
    return true;
  }

  /** Leaves out names of the script's own, which no later parser sets. */
  void hide(String glob) {
    hidden.add("!" + glob);
  }

  /** The option applies at the end, so it would also remove what a later parser sets. */
  void undoRemovals() {
    ifUndone.forEach(Runnable::run);
    ifUndone.clear();
    removed.clear();
    selective.clear();
  }

  Optional<String> mapFields() {
    List<String> globs = new ArrayList<>(hidden);
    globs.addAll(removed);
    globs.addAll(selective);
    return globs.isEmpty() ? Optional.empty() : Optional.of(String.join(",", globs) + ",*");
  }
}
