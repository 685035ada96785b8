package io.github.flinkgrok.regex.text;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.annotation.Internal;

/**
 * Unicode 13's general categories, scripts and a few binary properties. They come from a table of
 * our own because {@link Character} changes its answers with the JDK.
 */
@Internal
public final class Unicode {
  private static final Map<String, String> ROWS = readRows();
  private static final Map<String, CharSet> SETS = new ConcurrentHashMap<>();

  private Unicode() {}

  /** Finds a property by a name in any letter case, with or without separators. */
  public static Optional<CharSet> find(String name) {
    String key = key(name);
    return ROWS.containsKey(key)
        ? Optional.of(SETS.computeIfAbsent(key, k -> CharSet.ofBounds(numbers(k))))
        : Optional.empty();
  }

  /** The union of properties that are known to exist. */
  public static CharSet of(String... names) {
    return CharSet.union(Arrays.stream(names).map(name -> find(name).orElseThrow()).toList());
  }

  public static String key(String name) {
    return name.toLowerCase(Locale.ROOT).replace("_", "").replace(" ", "").replace("-", "");
  }

  static int[] numbers(String key) {
    return Arrays.stream(requireNonNull(ROWS.get(key)).split(" ", -1))
        .mapToInt(hex -> Integer.parseInt(hex, 16))
        .toArray();
  }

  private static Map<String, String> readRows() {
    try (InputStream in = requireNonNull(Unicode.class.getResourceAsStream("unicode.txt"))) {
      Map<String, String> rows = new HashMap<>();
      new String(in.readAllBytes(), US_ASCII)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .map(line -> line.split(" ", 2))
          .forEach(row -> rows.put(row[0], row[1]));
      return rows;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
