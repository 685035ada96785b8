package io.github.flinkgrok.files.tracking;

import static java.util.Objects.requireNonNull;

import io.github.flinkgrok.files.content.Content;
import io.github.flinkgrok.files.content.FileText;
import io.github.flinkgrok.files.content.Fingerprint;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The known files that are no longer where they were, indexed so that a file can find the one that
 * it continues without being compared with them all.
 *
 * <p>A file continues the longest one whose text it begins with. Where logs begin alike, a wrong
 * choice does no harm: the shared text is still read once for each of them.
 */
final class DisplacedFiles {
  /**
   * Of two with the same text, the one that changed last is likelier to have bytes left to read.
   */
  private static final Comparator<KnownFile> LONGEST_FIRST =
      Comparator.comparingLong(KnownFile::textLength)
          .reversed()
          .thenComparing(KnownFile::isCopy)
          .thenComparingLong(file -> -file.changedAt())
          .thenComparingLong(file -> -file.id());

  /** A displaced file, and the file that its text is in now. */
  record Claim(KnownFile earlier, Inspected file) {}

  private final Map<Content, NavigableSet<KnownFile>> byContent = new HashMap<>();
  private final Map<Fingerprint, NavigableSet<KnownFile>> byHead = new HashMap<>();
  private final NavigableSet<Integer> headLengths = new TreeSet<>();
  private final Map<Long, KnownFile> byId = new LinkedHashMap<>();

  void add(KnownFile file) {
    if (!file.content().isEmpty()) {
      byId.put(file.id(), file);
      byContent.computeIfAbsent(file.content(), unused -> new TreeSet<>(LONGEST_FIRST)).add(file);
      byHead
          .computeIfAbsent(file.content().head(), unused -> new TreeSet<>(LONGEST_FIRST))
          .add(file);
      headLengths.add(file.content().head().length());
    }
  }

  Collection<KnownFile> unclaimed() {
    return byId.values();
  }

  /** Takes out a log that has only moved. It opens no file. */
  @Nullable Claim claimUnchanged(Inspected file) {
    NavigableSet<KnownFile> same = byContent.get(file.content());
    return same == null || same.isEmpty() || same.first().isCopy()
        ? null
        : take(same.first(), file);
  }

  /** Takes out the longest file that this one continues, among those that pass the test. */
  @Nullable Claim claim(Inspected file, Predicate<KnownFile> eligible) throws IOException {
    if (byId.isEmpty()) {
      return null;
    }
    try (FileText text = file.open()) {
      for (NavigableSet<KnownFile> candidates : withPrefixOf(text.head())) {
        for (KnownFile earlier : candidates) {
          if (eligible.test(earlier) && continues(file, text, earlier)) {
            boolean measure =
                file.textLength() == Content.UNKNOWN && !earlier.content().compressed();
            Inspected measured =
                measure
                    ? new Inspected(file.listed(), file.content(), text.plainContent().size())
                    : file;
            // A copy that has grown is judged anew, and must not keep a file from its log.
            if (!earlier.isCopy() || !earlier.isExtendedBy(measured)) {
              return take(earlier, measured);
            }
          }
        }
      }
    }
    return null;
  }

  /** Those whose heads these bytes begin with, the longest heads first. */
  private Deque<NavigableSet<KnownFile>> withPrefixOf(byte[] head) {
    Deque<NavigableSet<KnownFile>> groups = new ArrayDeque<>();
    Fingerprint.OfPrefixes prefixes = new Fingerprint.OfPrefixes(head);
    for (int length : headLengths.headSet(head.length, true)) {
      NavigableSet<KnownFile> group = byHead.get(prefixes.upTo(length));
      if (group != null) {
        groups.push(group);
      }
    }
    return groups;
  }

  /** Of a compressed text only the head is known, so its unpacked file is told by its name too. */
  private static boolean continues(Inspected file, FileText text, KnownFile earlier)
      throws IOException {
    boolean unpacked =
        earlier.content().compressed()
            && earlier.listed().pathWithoutSuffix().equals(file.listed().path().toString());
    boolean lengthFits =
        earlier.textLength() == Content.UNKNOWN || earlier.textLength() == file.textLength();
    return (unpacked && lengthFits && text.beginsAs(earlier.content()))
        || text.holds(earlier.content());
  }

  private Claim take(KnownFile earlier, Inspected file) {
    byId.remove(earlier.id());
    requireNonNull(byContent.get(earlier.content())).remove(earlier);
    requireNonNull(byHead.get(earlier.content().head())).remove(earlier);
    return new Claim(earlier, file);
  }
}
