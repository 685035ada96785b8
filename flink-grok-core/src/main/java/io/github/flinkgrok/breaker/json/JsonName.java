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

  JsonName child(String key) {
    if (!readsWithin) {
      return SKIPPED;
    }
    JsonName child = children.get(key);
    if (child == null) {
      String name = this == root ? key : text + "." + key;
      child = new JsonName(name, wanted.reads(name), wanted.readsWithin(name), wanted, root);
      children.put(key, child);
      root.cachedBytes += OVERHEAD_BYTES + name.length();
    }
    return child;
  }

  /** Empties a root that has grown large, as it does where the keys are data. */
  void trim() {
    if (cachedBytes > MOST_CACHED_BYTES) {
      children.clear();
      cachedBytes = 0;
    }
  }
}
