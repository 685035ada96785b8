package io.github.flinkgrok.event;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.annotation.Internal;

/** A name that an expression or a header uses again is numbered: {@code city}, {@code city[1]}. */
@Internal
public final class NumberedNames {
  private static final Pattern NUMBER = Pattern.compile("\\[\\d++]\\z");

  private NumberedNames() {}

  /**
   * The name of one use.
   *
   * @param use how often the name was used before
   */
  public static String of(String base, int use) {
    return use == 0 ? base : base + "[" + use + "]";
  }

  /** The name without its number, if it has one. */
  public static String base(String name) {
    if (!name.endsWith("]")) {
      return name;
    }
    Matcher number = NUMBER.matcher(name);
    return number.find() ? name.substring(0, number.start()) : name;
  }

  /** Numbers the names that come again, passing over a number that the list itself spells out. */
  public static List<String> distinct(List<String> names) {
    Set<String> written = new HashSet<>(names);
    Map<String, Integer> lastUse = new HashMap<>();
    List<String> distinct = new ArrayList<>();
    for (String name : names) {
      int use = lastUse.getOrDefault(name, -1) + 1;
      while (use > 0 && written.contains(of(name, use))) {
        use++;
      }
      lastUse.put(name, use);
      distinct.add(of(name, use));
    }
    return List.copyOf(distinct);
  }
}
