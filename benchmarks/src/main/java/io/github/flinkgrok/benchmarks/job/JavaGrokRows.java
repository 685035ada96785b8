package io.github.flinkgrok.benchmarks.job;

import io.github.flinkgrok.grok.PatternLibrary;
import io.krakens.grok.api.Grok;
import io.krakens.grok.api.GrokCompiler;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.types.Row;
import org.apache.flink.util.Collector;

/** The access log's typed rows as a user of java-grok would make them, with our patterns. */
public final class JavaGrokRows implements FlatMapFunction<String, Row> {
  private static final long serialVersionUID = 1L;

  static final int BYTES = 9;
  static final TypeInformation<Row> TYPE =
      Types.ROW(
          Types.STRING,
          Types.STRING,
          Types.STRING,
          Types.INSTANT,
          Types.STRING,
          Types.STRING,
          Types.DOUBLE,
          Types.STRING,
          Types.INT,
          Types.LONG,
          Types.STRING,
          Types.STRING);

  private static final Grok GROK = compile("%{COMBINEDAPACHELOG}");
  private static final DateTimeFormatter HTTP_DATE =
      DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.ENGLISH);

  public static Grok compile(String pattern) {
    GrokCompiler compiler = GrokCompiler.newInstance();
    PatternLibrary.builtIn()
        .definitions()
        .forEach((name, each) -> compiler.register(name, each.text()));
    return compiler.compile(pattern, true);
  }

  @Override
  public void flatMap(String line, Collector<Row> out) {
    Map<String, Object> fields = GROK.match(line).capture();
    if (!fields.isEmpty()) {
      out.collect(
          Row.of(
              fields.get("clientip"),
              fields.get("ident"),
              fields.get("auth"),
              fields.get("timestamp") instanceof String time
                  ? HTTP_DATE.parse(time, Instant::from)
                  : null,
              fields.get("verb"),
              fields.get("request"),
              fields.get("httpversion") instanceof String version ? Double.valueOf(version) : null,
              fields.get("rawrequest"),
              fields.get("response") instanceof String status ? Integer.valueOf(status) : null,
              fields.get("bytes") instanceof String bytes ? Long.valueOf(bytes) : null,
              fields.get("referrer"),
              fields.get("agent")));
    }
  }
}
