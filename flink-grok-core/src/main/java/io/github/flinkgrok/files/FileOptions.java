package io.github.flinkgrok.files;

import io.github.flinkgrok.config.Expressions;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.grok.ExpressionSpec;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.flink.annotation.Internal;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.ReadableConfig;
import org.jspecify.annotations.Nullable;

/**
 * Which files a source reads, and when.
 *
 * @param layout null to take every file
 * @param monitorInterval null for a bounded read
 */
@Internal
public record FileOptions(
    String path,
    @Nullable ExpressionSpec layout,
    @Nullable Duration monitorInterval,
    Duration quietPeriod,
    long splitSize,
    boolean skipMissingFiles)
    implements Serializable {

  public static final ConfigOption<String> PATH =
      ConfigOptions.key("path").stringType().noDefaultValue();
  public static final ConfigOption<String> LAYOUT =
      ConfigOptions.key("file-layout").stringType().noDefaultValue();
  public static final ConfigOption<Duration> MONITOR_INTERVAL =
      ConfigOptions.key("source.monitor-interval").durationType().noDefaultValue();
  public static final ConfigOption<Duration> QUIET_PERIOD =
      ConfigOptions.key("source.quiet-period").durationType().defaultValue(Duration.ofMinutes(1));
  public static final ConfigOption<MemorySize> SPLIT_SIZE =
      ConfigOptions.key("source.split-size").memoryType().defaultValue(MemorySize.ofMebiBytes(32));
  public static final ConfigOption<Boolean> SKIP_MISSING_FILES =
      ConfigOptions.key("source.skip-missing-files").booleanType().defaultValue(false);

  /**
   * Reads and checks the options.
   *
   * @param grokOptions those of the spec, whose patterns the layout may use
   * @throws SpecException if a value is bad, or two options contradict each other
   */
  public static FileOptions read(ReadableConfig options, Map<String, String> grokOptions) {
    String path = options.getOptional(PATH).orElse("");
    require(!path.isBlank(), PATH, "must name a file, a folder or a glob");
    FileGlob.check(path);
    Duration interval = options.getOptional(MONITOR_INTERVAL).orElse(null);
    require(interval == null || interval.toMillis() > 0, MONITOR_INTERVAL, "must be at least 1 ms");
    require(!options.get(QUIET_PERIOD).isNegative(), QUIET_PERIOD, "must not be negative");
    require(
        interval != null || options.getOptional(QUIET_PERIOD).isEmpty(),
        QUIET_PERIOD,
        "needs '" + MONITOR_INTERVAL.key() + "': a bounded read waits for no file");
    require(options.get(SPLIT_SIZE).getBytes() > 0, SPLIT_SIZE, "must be at least 1 byte");
    return new FileOptions(
        path,
        options.getOptional(LAYOUT).map(text -> layout(text, grokOptions)).orElse(null),
        interval,
        options.get(QUIET_PERIOD),
        options.get(SPLIT_SIZE).getBytes(),
        options.get(SKIP_MISSING_FILES));
  }

  /** The fields that the layout gives every event. */
  public List<String> layoutFields() {
    return layout == null
        ? List.of()
        : layout.compile().captures().stream().map(Capture::name).toList();
  }

  /** The length of the equal ranges that a splittable file is cut into; the last may be shorter. */
  public long rangeBytes(long fileSize, int readers) {
    if (readers == 1 || fileSize <= splitSize) {
      return fileSize;
    }
    long rangesPerReader = (fileSize - 1) / splitSize / readers + 1;
    return (fileSize - 1) / (rangesPerReader * readers) + 1;
  }

  private static ExpressionSpec layout(String text, Map<String, String> grokOptions) {
    try {
      return Expressions.grok(text, grokOptions);
    } catch (SpecException e) {
      throw new SpecException("Option '" + LAYOUT.key() + "': " + e.getMessage(), e);
    }
  }

  private static void require(boolean holds, ConfigOption<?> option, String rule) {
    if (!holds) {
      throw new SpecException("Option '" + option.key() + "' " + rule + ".");
    }
  }
}
