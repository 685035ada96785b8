package io.github.flinkgrok.files;

import static java.util.Objects.requireNonNull;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.files.listing.FileGlob;
import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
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
 * @param pathField the field that holds the whole path, or null
 * @param monitorInterval null for a bounded read
 */
@Internal
public record FileOptions(
    String path,
    @Nullable ExpressionSpec layout,
    @Nullable String pathField,
    @Nullable Duration monitorInterval,
    Duration quietPeriod,
    boolean startAtEnd,
    long splitSize,
    boolean skipMissingFiles)
    implements Serializable {

  /** The values of {@link #START_AT}. */
  public enum StartAt {
    BEGINNING,
    END
  }

  private static final Duration LEAST_ROTATION_TIME = Duration.ofSeconds(2);

  public static final ConfigOption<String> PATH =
      ConfigOptions.key("path")
          .stringType()
          .noDefaultValue()
          .withDescription("A file, a folder with all below it, or a glob.");
  public static final ConfigOption<String> LAYOUT =
      ConfigOptions.key("file-layout")
          .stringType()
          .noDefaultValue()
          .withDescription("A grok expression that chooses files, and whose captures are fields.");
  public static final ConfigOption<String> PATH_FIELD =
      ConfigOptions.key("path-field")
          .stringType()
          .noDefaultValue()
          .withDescription("The name of a field that holds the file's whole path.");
  public static final ConfigOption<Duration> MONITOR_INTERVAL =
      ConfigOptions.key("source.monitor-interval")
          .durationType()
          .noDefaultValue()
          .withDescription(
              "How often to look for new files and new bytes. Unset, the read is bounded.");
  public static final ConfigOption<Duration> QUIET_PERIOD =
      ConfigOptions.key("source.quiet-period")
          .durationType()
          .defaultValue(Duration.ofMinutes(1))
          .withDescription("How long a followed file must be unchanged to count as quiet.");
  public static final ConfigOption<StartAt> START_AT =
      ConfigOptions.key("source.start-at")
          .enumType(StartAt.class)
          .defaultValue(StartAt.BEGINNING)
          .withDescription("With 'end', a new job passes over what the files already hold.");
  public static final ConfigOption<MemorySize> SPLIT_SIZE =
      ConfigOptions.key("source.split-size")
          .memoryType()
          .defaultValue(MemorySize.ofMebiBytes(32))
          .withDescription("The most bytes in one range of a large file.");
  public static final ConfigOption<Boolean> SKIP_MISSING_FILES =
      ConfigOptions.key("source.skip-missing-files")
          .booleanType()
          .defaultValue(false)
          .withDescription(
              "Log and count bytes that vanish before they are read, instead of failing.");

  /**
   * Reads and checks the options.
   *
   * @param patterns those of the spec, which the layout may use
   * @throws SpecException if a value is bad, or two options contradict each other
   */
  public static FileOptions read(ReadableConfig options, PatternLibrary patterns) {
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
    require(
        interval != null || options.get(START_AT) == StartAt.BEGINNING,
        START_AT,
        "needs '" + MONITOR_INTERVAL.key() + "': a bounded read from the end has no rows");
    require(
        options.getOptional(PATH_FIELD).filter(String::isBlank).isEmpty(),
        PATH_FIELD,
        "must name a field");
    require(options.get(SPLIT_SIZE).getBytes() > 0, SPLIT_SIZE, "must be at least 1 byte");
    return new FileOptions(
        path,
        options.getOptional(LAYOUT).map(text -> layout(text, patterns)).orElse(null),
        options.getOptional(PATH_FIELD).orElse(null),
        interval,
        options.get(QUIET_PERIOD),
        options.get(START_AT) == StartAt.END,
        options.get(SPLIT_SIZE).getBytes(),
        options.get(SKIP_MISSING_FILES));
  }

  /** The fields that the layout gives every event. */
  public List<String> layoutFields() {
    return layout == null
        ? List.of()
        : layout.compile().captures().stream().map(Capture::name).toList();
  }

  /** Those, and the one for the whole path. */
  public List<String> givenFields() {
    return Stream.concat(Stream.ofNullable(pathField), layoutFields().stream()).toList();
  }

  /**
   * How long a followed file may be out of sight, or stand beside its copy, while it is rotated.
   */
  public long rotationMillis() {
    return Math.max(
        LEAST_ROTATION_TIME.toMillis(),
        2 * quietPeriod.plus(requireNonNull(monitorInterval)).toMillis());
  }

  /** The length of the equal ranges that a splittable file is cut into; the last may be shorter. */
  public long rangeBytes(long fileSize, int readers) {
    if (readers == 1 || fileSize <= splitSize) {
      return fileSize;
    }
    long rangesPerReader = (fileSize - 1) / splitSize / readers + 1;
    return (fileSize - 1) / (rangesPerReader * readers) + 1;
  }

  private static ExpressionSpec layout(String text, PatternLibrary patterns) {
    try {
      return ExpressionSpec.of(Dialect.GROK, text, patterns, Extent.ANYWHERE);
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
