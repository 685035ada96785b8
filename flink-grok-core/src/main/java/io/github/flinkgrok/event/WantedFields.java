package io.github.flinkgrok.event;

import java.io.Serializable;
import java.util.Collection;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * The fields that a table asks of its breaker and envelope. Names are compared without letter case
 * and without the number of a repeat.
 *
 * @param declared the fields that the declared columns expect, whichever of them a query selects;
 *     empty if the columns are derived
 * @param read the fields whose values are used; null for all
 */
@Internal
public record WantedFields(Set<String> declared, @Nullable Set<String> read)
    implements Serializable {
  /** For a breaker that does not know what becomes of its events. */
  public static final WantedFields UNKNOWN = new WantedFields(Set.of(), null);

  public WantedFields {
    declared = normalized(declared);
    read = read == null ? null : normalized(read);
  }

  public boolean declares(String name) {
    return declared.contains(normalized(name));
  }

  public boolean reads(String name) {
    return read == null || read.contains(normalized(name));
  }

  /** Whether a field is read whose name begins with {@code parent} and a dot. */
  public boolean readsWithin(String parent) {
    String prefix = parent.toLowerCase(Locale.ROOT) + ".";
    return read == null || read.stream().anyMatch(name -> name.startsWith(prefix));
  }

  public WantedFields alsoReading(Collection<String> names) {
    if (read == null) {
      return this;
    }
    Set<String> all = new HashSet<>(read);
    all.addAll(names);
    return new WantedFields(declared, all);
  }

  private static Set<String> normalized(Set<String> names) {
    return names.stream().map(WantedFields::normalized).collect(Collectors.toUnmodifiableSet());
  }

  private static String normalized(String name) {
    return NumberedNames.base(name).toLowerCase(Locale.ROOT);
  }
}
