package io.github.flinkgrok.benchmarks.steps;

import io.github.flinkgrok.config.ColumnList;
import io.github.flinkgrok.config.GrokSpec;
import io.github.flinkgrok.config.GrokSpecBuilder;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.Parser;
import io.github.flinkgrok.parse.ParserType;
import io.github.flinkgrok.parse.plan.Binding;
import io.github.flinkgrok.row.RowDataSink;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.Row;

/** A way from a line to its row. */
public enum Approach {
  LOGFMT,
  PAIR_REGEX,
  STEPS,
  JAVA_GROK;

  static final String LOGIN = "for %{USER:user} from %{IP:src}";

  /** Reads quoted values too, but resolves no escapes. */
  private static final String PAIRS = "(?<_NAME_0>[^\\s=]+)=\"?(?<_VALUE_0>(?<=\")[^\"]*|\\S*)\"?";

  /** Gives a {@link Row} or a {@link RowData} for a line in a buffer. */
  interface LineParser {
    Object parse(byte[] bytes, int start, int end);
  }

  GeneratedLine line(int index, Random random) {
    return readsSyslog()
        ? GeneratedLine.syslog(index, random)
        : GeneratedLine.logfmt(index, random);
  }

  LineParser newParser() {
    GrokSpecBuilder spec = GrokSpec.builder().timeReference(Instant.parse("2026-06-01T00:00:00Z"));
    return switch (this) {
      case LOGFMT -> parser(spec.parser(ParserType.LOGFMT));
      case PAIR_REGEX -> parser(spec.regex(PAIRS));
      case STEPS ->
          parser(
              spec.parser(ParserType.SYSLOG)
                  .step(2)
                  .when("appname == 'sshd'")
                  .source("message")
                  .pattern(LOGIN)
                  .step(3)
                  .when("appname == 'firewall'")
                  .source("message")
                  .parser(ParserType.KV));
      case JAVA_GROK -> new JavaGrokSteps()::parse;
    };
  }

  /** What the parser gave, as a {@link Row} that can be compared. */
  Row asRow(Object parsed) {
    if (parsed instanceof Row row) {
      return row;
    }
    List<LogicalType> types = columns().getChildren();
    Row row = new Row(types.size());
    for (int i = 0; i < types.size(); i++) {
      Object value = RowData.createFieldGetter(types.get(i), i).getFieldOrNull((RowData) parsed);
      row.setField(
          i,
          value instanceof TimestampData time
              ? time.toInstant()
              : value instanceof StringData ? value.toString() : value);
    }
    return row;
  }

  private LineParser parser(GrokSpecBuilder spec) {
    Parser parser = new Parser(ResolvedSpec.of(spec.build()).bind(Binding.declared(columns())));
    RowDataSink sink = new RowDataSink(columns());
    Event event = new Event();
    return (bytes, start, end) -> {
      event.set(bytes, start, end, 1, 0);
      Reject reject = parser.parse(event, sink);
      if (reject != null) {
        throw new IllegalStateException(reject.toString());
      }
      return sink.row();
    };
  }

  private RowType columns() {
    return ColumnList.parse(
        readsSyslog() ? GeneratedLine.SYSLOG_COLUMNS : GeneratedLine.LOGFMT_COLUMNS);
  }

  private boolean readsSyslog() {
    return this == STEPS || this == JAVA_GROK;
  }
}
