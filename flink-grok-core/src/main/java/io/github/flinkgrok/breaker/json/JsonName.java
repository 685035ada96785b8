package io.github.flinkgrok.breaker.json;

import io.github.flinkgrok.event.WantedFields;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A dotted name with the names found under it so far, so that each is built and examined once. */
final class JsonName {
  /** Roughly what a name takes in memory besides its characters. */
  private static final int OVERHEAD_BYTES = 200;

  private static final int MOST_CACHED_BYTES = 1 << 20;

  /** Stands for all names under a key of which nothing is read. */
  private static final JsonName SKIPPED = new JsonName();

  final String text;

  /** Whether the value of this name is read. */
  final boolean read;

  private final boolean readsWithin;
  private final WantedFields wanted;
  private final JsonName root;
  private final Map<String, JsonName> children = new HashMap<>();

  private String key = "";
  private @Nullable JsonName firstChild;
  private @Nullable JsonName nextSibling;

  /** In the root: the size of the whole tree. */
  private long cachedBytes;

  private JsonName() {
    this("", false, false, WantedFields.UNKNOWN, null);
  }

  private JsonName(
      String text,
      boolean read,
      boolean readsWithin,
      WantedFields wanted,
      @Nullable JsonName root) {
    this.text = text;
    this.read = read;
    this.readsWithin = readsWithin;
    this.wanted = wanted;
    this.root = root == null ? this : root;
  }

  /** The name of a whole object, whose keys need no prefix. */
  static JsonName root(WantedFields wanted) {
    return new JsonName("", false, true, wanted, null);
  }

  /**
   * The name of a key of this object.
   *
   * @param previous that of the key before it; null for the first
   */
  @SuppressWarnings("ReferenceEquality") // The parser gives the same String for the same key.
  JsonName child(String key, @Nullable JsonName previous) {
    if (!readsWithin) {
      return SKIPPED;
    }
    // Keys mostly come in the order of the last event, which saves the look-up.
    JsonName expected = previous == null ? firstChild : previous.nextSibling;
    if (expected != null && expected.key == key) {
      return expected;
    }
    JsonName child = children.computeIfAbsent(key, this::newChild);
    child.key = key;
    if (previous == null) {
      firstChild = child;
    } else {
      previous.nextSibling = child;
    }
    return child;
  }

  private JsonName newChild(String key) {
    String name = this == root ? key : text + "." + key;
    root.cachedBytes += OVERHEAD_BYTES + name.length();
    return new JsonName(name, wanted.reads(name), wanted.readsWithin(name), wanted, root);
  }

  /** Empties a root that has grown large, as it does where the keys are data. */
  void trim() {
    if (cachedBytes > MOST_CACHED_BYTES) {
      children.clear();
      firstChild = null;
      cachedBytes = 0;
    }
  }
}
