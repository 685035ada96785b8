package io.github.flinkgrok.benchmarks.pushdown;

import static io.github.flinkgrok.benchmarks.Table.number;
import static io.github.flinkgrok.benchmarks.Table.ratio;
import static io.github.flinkgrok.benchmarks.job.Cluster.literal;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.benchmarks.Logs;
import io.github.flinkgrok.benchmarks.Table;
import io.github.flinkgrok.benchmarks.job.Cluster;
import io.github.flinkgrok.benchmarks.job.Totals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.util.FileUtils;

/**
 * One day out of a year of folders, and a LIMIT, at parallelism 1. The times include planning. The
 * queries take turns, so that none has a warmer JVM than another.
 */
public final class PushDownSuite {
  private static final int YEAR = 2025;
  private static final int DAYS = 365;
  private static final int FILES_PER_DAY = 4;
  private static final int LINES_PER_FILE = 2000;
  private static final int ROWS_PER_DAY = FILES_PER_DAY * LINES_PER_FILE;
  private static final int LIMIT = 10;
  private static final int WARM_UP_ROUNDS = 6;
  private static final int ROUNDS = 9;

  /** A query over the whole year takes seconds, so it runs only in every third round. */
  private static final int ROUNDS_PER_FULL_READ = 3;

  private static final String FOLDERS = "year=%{YEAR:y}/month=%{MONTHNUM:m}/day=%{MONTHDAY:d}/";
  private static final String ONE_DAY = "WHERE y = 2025 AND m = 7 AND d = 14";

  private record Query(String label, String path, String layout, String clause, long rows) {}

  private static final Query DAY_ALONE =
      new Query(
          "That day's folder as the `path`",
          "year=2025/month=07/day=14*",
          "day=%{MONTHDAY:d}/",
          "",
          ROWS_PER_DAY);
  private static final Query WHOLE_YEAR =
      new Query("The whole year", "", FOLDERS, "", (long) DAYS * ROWS_PER_DAY);
  private static final List<Query> QUERIES =
      List.of(
          DAY_ALONE,
          new Query(
              "The same, with the WHERE too",
              DAY_ALONE.path(),
              DAY_ALONE.layout(),
              ONE_DAY,
              ROWS_PER_DAY),
          new Query("One day by WHERE, layout with `^`", "", "^" + FOLDERS, ONE_DAY, ROWS_PER_DAY),
          new Query("One day by WHERE, layout without", "", FOLDERS, ONE_DAY, ROWS_PER_DAY),
          new Query("`LIMIT " + LIMIT + "` of the year", "", FOLDERS, "LIMIT " + LIMIT, LIMIT),
          WHOLE_YEAR);

  private PushDownSuite() {}

  public static List<Table> run() throws Exception {
    Path root = Files.createTempDirectory("year");
    Map<Query, List<Double>> seconds = new LinkedHashMap<>();
    try {
      writeYear(root);
      for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
        for (Query query : QUERIES) {
          if (!query.equals(WHOLE_YEAR) || round % ROUNDS_PER_FULL_READ == 0) {
            double taken = time(query, root);
            if (round >= 0) {
              seconds.computeIfAbsent(query, same -> new ArrayList<>()).add(taken);
            }
          }
        }
      }
    } finally {
      Cluster.stop();
      FileUtils.deleteDirectory(root.toFile());
    }
    Table table =
        new Table("Query", "Rows", "Median wall time (s)", "Of the day alone", "Of the whole year");
    for (Query query : QUERIES) {
      double median = median(seconds, query);
      table.row(
          query.label(),
          number((double) query.rows(), 0),
          number(median, 2),
          ratio(median / median(seconds, DAY_ALONE)),
          ratio(median / median(seconds, WHOLE_YEAR)));
    }
    return List.of(table);
  }

  private static double median(Map<Query, List<Double>> seconds, Query query) {
    List<Double> sorted = seconds.getOrDefault(query, List.of()).stream().sorted().toList();
    return sorted.get(sorted.size() / 2);
  }

  private static void writeYear(Path root) throws IOException {
    byte[] text =
        (String.join("\n", Logs.access().subList(0, LINES_PER_FILE)) + "\n").getBytes(UTF_8);
    DateTimeFormatter folders = DateTimeFormatter.ofPattern("'year='yyyy/'month='MM/'day='dd");
    for (int day = 1; day <= DAYS; day++) {
      Path folder =
          Files.createDirectories(root.resolve(folders.format(LocalDate.ofYearDay(YEAR, day))));
      for (int host = 1; host <= FILES_PER_DAY; host++) {
        Logs.settle(Files.write(folder.resolve("web-" + host + ".log"), text));
      }
    }
  }

  private static double time(Query query, Path root) throws Exception {
    String columns = "clientip STRING, `timestamp` TIMESTAMP_LTZ(3), request STRING, response INT";
    TableEnvironment tables = Cluster.tables(1);
    tables.executeSql(
        ("CREATE TABLE logs (%s, y INT, m INT, d INT) WITH ('connector' = 'grok-files', 'path' = %s, 'file-layout' = %s,"
                + " 'grok.pattern' = '%%{COMBINEDAPACHELOG}', 'grok.fields.y.default' = '2025', 'grok.fields.m.default' = '7')")
            .formatted(columns, literal(root.resolve(query.path())), literal(query.layout())));
    tables.executeSql("CREATE TABLE results (" + columns + ") WITH ('connector' = 'totals')");
    long start = System.nanoTime();
    tables
        .executeSql(
            "INSERT INTO results SELECT clientip, `timestamp`, request, response FROM logs "
                + query.clause())
        .await();
    double seconds = (System.nanoTime() - start) / 1e9;
    long rows = Totals.take().rows();
    if (rows != query.rows()) {
      throw new IllegalStateException(
          "%s gave %d rows, not %d.".formatted(query.label(), rows, query.rows()));
    }
    return seconds;
  }
}
