package io.github.flinkgrok.benchmarks.tools;

import static io.github.flinkgrok.benchmarks.job.Cluster.literal;

import io.github.flinkgrok.benchmarks.job.AccessLogJob;
import io.github.flinkgrok.benchmarks.job.Totals;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Ways to read an access log, plain or in gzip. */
public enum Tool {
  GROK,
  DUCKDB,
  GROK_ON_GZIP,
  ZCAT;

  /** Every column is counted, or DuckDB would not compute it. */
  private static final String EXTRACTION =
      """
      SELECT count(*), sum(try_cast(f.bytes AS BIGINT)), count(f.clientip), count(f.ident), count(f.auth),
        max(strptime(f.ts, '%%d/%%b/%%Y:%%H:%%M:%%S %%z')), count(f.verb), count(f.request),
        count(try_cast(f.httpversion AS DOUBLE)), count(f.rawrequest), count(try_cast(f.response AS INT)),
        count(f.referrer), count(f.agent)
      FROM (
        SELECT regexp_extract(line, %s, ['clientip', 'ident', 'auth', 'ts', 'verb', 'request', 'httpversion',
          'rawrequest', 'response', 'bytes', 'referrer', 'agent']) AS f
        FROM read_csv(%s, columns = {'line': 'VARCHAR'}, delim = chr(1), quote = '', escape = '',
          header = false, auto_detect = false))
      """;

  boolean readsGzip() {
    return this == GROK_ON_GZIP || this == ZCAT;
  }

  /**
   * The rows and the sum of their byte counts. {@code zcat} only has to succeed, and gives none.
   */
  Totals run(Path file) throws Exception {
    return switch (this) {
      case GROK, GROK_ON_GZIP -> AccessLogJob.GROK_FORMAT.run(file);
      case DUCKDB -> duckDb(file);
      case ZCAT -> zcat(file);
    };
  }

  private static Totals duckDb(Path file) throws SQLException {
    try (Connection database = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = database.createStatement()) {
      statement.execute("SET threads = 1");
      try (ResultSet result =
          statement.executeQuery(
              EXTRACTION.formatted(literal(AccessLogJob.REGEX), literal(file)))) {
        result.next();
        return new Totals(result.getLong(1), result.getLong(2));
      }
    }
  }

  private static Totals zcat(Path file) throws IOException, InterruptedException {
    Process zcat =
        new ProcessBuilder("zcat")
            .redirectInput(file.toFile())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    if (zcat.waitFor() != 0) {
      throw new IOException("zcat ended with status " + zcat.exitValue());
    }
    return new Totals(0, 0);
  }
}
