package io.github.flinkgrok.benchmarks.matcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.grok.Expression;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.regex.Matcher;
import io.github.flinkgrok.regex.Outcome;
import io.github.flinkgrok.testing.TextExpansion;
import io.krakens.grok.api.Grok;
import io.krakens.grok.api.GrokCompiler;
import io.krakens.grok.api.Match;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import org.jcodings.specific.UTF8Encoding;
import org.joni.Option;
import org.joni.Region;
import org.joni.Syntax;
import org.joni.WarnCallback;

/**
 * The engines, all with our patterns, each given lines in the form that it reads. None builds
 * strings or maps: each only finds the groups.
 */
public enum Engine {
  FLINK_GROK,
  JDK,
  JONI,
  JAVA_GROK;

  /** One pass over the lines, which gives a digest of all groups' offsets. The logs are ASCII. */
  public LongSupplier pass(Workload workload) {
    String[] lines = workload.lines().toArray(String[]::new);
    byte[][] bytes =
        workload.lines().stream().map(line -> line.getBytes(UTF_8)).toArray(byte[][]::new);
    String expanded = TextExpansion.of(workload.expression(), PatternLibrary.builtIn()).regex();
    return switch (this) {
      case FLINK_GROK -> ours(workload.spec().compile(), bytes);
      case JDK -> jdk(expanded, lines);
      case JONI -> joni(expanded, bytes);
      case JAVA_GROK -> javaGrok(expanded, lines);
    };
  }

  private static long digest(long sum, int group, int start, int end) {
    return sum + (group + 1L) * (31 * start + end);
  }

  private static LongSupplier ours(Expression expression, byte[][] lines) {
    Matcher matcher = expression.matcher();
    int groups = expression.groupCount();
    return () -> {
      long sum = 0;
      for (byte[] line : lines) {
        if (matcher.search(line, 0, line.length, 0) == Outcome.MATCH) {
          for (int group = 0; group <= groups; group++) {
            sum = digest(sum, group, matcher.start(group), matcher.end(group));
          }
        }
      }
      return sum;
    };
  }

  private static LongSupplier jdk(String regex, String[] lines) {
    java.util.regex.Matcher matcher = Pattern.compile(regex).matcher("");
    return () -> {
      long sum = 0;
      for (String line : lines) {
        if (matcher.reset(line).find()) {
          sum += digestGroups(matcher);
        }
      }
      return sum;
    };
  }

  private static long digestGroups(java.util.regex.Matcher matcher) {
    long sum = 0;
    for (int group = 0; group <= matcher.groupCount(); group++) {
      sum = digest(sum, group, matcher.start(group), matcher.end(group));
    }
    return sum;
  }

  private static LongSupplier joni(String source, byte[][] lines) {
    byte[] bytes = source.getBytes(UTF_8);
    org.joni.Regex regex =
        new org.joni.Regex(
            bytes,
            0,
            bytes.length,
            Option.MULTILINE,
            UTF8Encoding.INSTANCE,
            Syntax.RUBY,
            WarnCallback.NONE);
    return () -> {
      long sum = 0;
      for (byte[] line : lines) {
        org.joni.Matcher matcher = regex.matcher(line);
        if (matcher.search(0, line.length, Option.NONE) >= 0) {
          Region region = matcher.getEagerRegion();
          for (int group = 0; group < region.getNumRegs(); group++) {
            sum = digest(sum, group, region.getBeg(group), region.getEnd(group));
          }
        }
      }
      return sum;
    };
  }

  private static LongSupplier javaGrok(String regex, String[] lines) {
    Grok grok = GrokCompiler.newInstance().compile(regex, true);
    return () -> {
      long sum = 0;
      for (String line : lines) {
        Match match = grok.match(line);
        if (!match.isNull()) {
          sum += digestGroups(match.getMatch());
        }
      }
      return sum;
    };
  }
}
