package io.github.flinkgrok.grok;

import io.github.flinkgrok.event.NumberedNames;
import io.github.flinkgrok.regex.Matcher;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** One field of an expression, with the groups that can set it. */
@Internal
public final class Capture {
  private final String baseName;
  private final int use;
  private final Set<TokenType> types;
  private final int[] groups;

  Capture(String baseName, int use, Set<TokenType> types, List<Integer> groups) {
    this.baseName = baseName;
    this.use = use;
    this.types = types;
    this.groups = groups.stream().mapToInt(Integer::intValue).toArray();
  }

  /** The field's name: {@code city} for a name's first use, {@code city[1]} for its second. */
  public String name() {
    return NumberedNames.of(baseName, use);
  }

  /** The name without the number of its use. */
  public String baseName() {
    return baseName;
  }

  /** The type that its tokens give it, if any; one of them if they disagree. */
  public @Nullable TokenType type() {
    return types.isEmpty() ? null : types.iterator().next();
  }

  public boolean hasConflictingTypes() {
    return types.size() > 1;
  }

  /** The field that is a regex's group at this position, from 0. */
  public static String positionalName(int position) {
    return "field_" + position;
  }

  /** {@code [source][ip]} is {@code source.ip}. */
  public static String dotted(String name) {
    return name.replaceFirst("^\\[(.+)]", "$1").replace("][", ".");
  }

  boolean isSetBy(int group) {
    return Arrays.stream(groups).anyMatch(each -> each == group);
  }

  public int firstGroup() {
    return groups[0];
  }

  /** The one group that can set this field, or -1 if several can. */
  public int onlyGroup() {
    return groups.length == 1 ? groups[0] : -1;
  }

  /** The group that holds this field after a match, or -1 if none took part. */
  public int group(Matcher matcher) {
    return group(matcher.offsets());
  }

  /** The same from {@link Matcher#offsets}. */
  public int group(int[] offsets) {
    int latest = -1;
    int latestStart = 0;
    // Inside a loop, two branches can both have matched. As for one group, the last round counts.
    for (int group : groups) {
      int start = offsets[2 * group];
      if (start >= latestStart) {
        latest = group;
        latestStart = start;
      }
    }
    return latest;
  }
}
