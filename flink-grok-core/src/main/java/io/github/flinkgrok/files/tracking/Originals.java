package io.github.flinkgrok.files.tracking;

import io.github.flinkgrok.files.content.Content;
import io.github.flinkgrok.files.content.FileText;
import io.github.flinkgrok.files.content.Fingerprint;
import io.github.flinkgrok.files.listing.ListedFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the file that a new one is a copy of. Both {@code copytruncate} and compression copy a log
 * before they remove its text, so for a while there are two.
 */
final class Originals {
  /** Bounds the files that are opened for one new file, where many begin or are named alike. */
  private static final int CANDIDATES_PER_KEY = 4;

  /**
   * @param textLength that of the copy
   */
  record Copy(KnownFile original, long textLength) {}

  /** By the fingerprint of the head, by path, and by name. */
  private final Map<Object, List<KnownFile>> index = new HashMap<>();

  private final Map<Fingerprint, KnownFile> lostByHead = new HashMap<>();

  void add(KnownFile file) {
    ListedFile listed = file.listed();
    List<Object> keys =
        new ArrayList<>(
            List.of(file.content().head(), listed.path().toString(), listed.path().getName()));
    if (file.content().compressed()) {
      keys.add(listed.pathWithoutSuffix());
    }
    for (Object key : keys) {
      List<KnownFile> files = index.computeIfAbsent(key, unused -> new ArrayList<>(1));
      if (files.size() < CANDIDATES_PER_KEY && !file.content().isEmpty()) {
        files.add(file);
      }
    }
  }

  /** Takes note of a log whose text can no longer be compared. The present files come first. */
  void addLost(KnownFile log) {
    boolean hasCopy =
        index.getOrDefault(log.content().head(), List.of()).stream().anyMatch(KnownFile::isCopy);
    if (!log.isCopy() && !log.content().isShort() && !hasCopy) {
      lostByHead.put(log.content().head(), log);
    }
  }

  @Nullable Copy of(Inspected file, long now) throws IOException {
    Content plain = file.content().compressed() ? null : file.content();
    for (KnownFile candidate : candidates(file)) {
      if (candidate.textLength() < file.content().start() + file.content().head().length()
          && candidate.changedAt() != now) {
        continue;
      }
      try (FileText original = FileText.openExactly(candidate.listed(), candidate.content())) {
        if (original.beginsAs(file.content())) {
          plain = plain != null ? plain : plainContent(file);
          if (original.holds(plain)) {
            return new Copy(candidate, plain.size());
          }
        }
      }
      if (!file.content().compressed() && isAheadOf(candidate, file, now)) {
        return new Copy(candidate, file.textLength());
      }
    }
    // The lines that were written between the copy and the truncation are in no file any more.
    KnownFile truncated = lostByHead.get(file.content().head());
    return truncated != null
            && isNamedAfter(truncated, file)
            && file.textLength() < truncated.textLength()
        ? new Copy(truncated, file.textLength())
        : null;
  }

  private static boolean isNamedAfter(KnownFile original, Inspected file) {
    String name = original.listed().path().toString();
    String other = file.listed().path().toString();
    return other.startsWith(name) && !other.equals(name);
  }

  /**
   * A listing is no snapshot: it can show a copy with more than its growing original had just
   * before.
   */
  private static boolean isAheadOf(KnownFile candidate, Inspected file, long now)
      throws IOException {

    if (candidate.changedAt() != now
        || !isNamedAfter(candidate, file)
        || candidate.textLength() >= file.textLength()) {
      return false;
    }
    try (FileText text = file.open()) {
      return text.holds(candidate.content());
    }
  }

  private static Content plainContent(Inspected file) throws IOException {
    try (FileText text = file.open()) {
      return text.plainContent();
    }
  }

  /**
   * Those that the name may be made from, as a.log.1, a.1.log and old/a.log-2026 are from a.log.
   */
  private Set<KnownFile> candidates(Inspected file) {
    String path = file.listed().path().toString();
    String name = file.listed().path().getName();
    String suffix = name.substring(Math.max(0, name.lastIndexOf('.')));
    List<Object> keys = new ArrayList<>();
    for (String folder : List.of(path.substring(0, path.length() - name.length()), "")) {
      for (int length = name.length(); length > 0; length--) {
        keys.add(folder + name.substring(0, length));
        keys.add(folder + name.substring(0, length) + suffix);
      }
    }
    keys.add(file.content().head());
    Set<KnownFile> candidates = new LinkedHashSet<>();
    keys.forEach(key -> candidates.addAll(index.getOrDefault(key, List.of())));
    return candidates;
  }
}
