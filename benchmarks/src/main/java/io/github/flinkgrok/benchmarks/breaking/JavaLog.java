package io.github.flinkgrok.benchmarks.breaking;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.benchmarks.job.Totals;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * A generated ASCII log in Logback's usual layout. One event in 25 has a stack trace, and traces
 * are about half of the bytes.
 *
 * @param events their count, and the sum of their messages' lengths and their epoch milliseconds
 * @param lines the same, where each line of a trace is a message without a time
 */
public record JavaLog(Path file, Totals events, Totals lines) {
  static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss,SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  private static final List<String> CLASSES =
      List.of(
          "com.example.shop.orders.OrderService",
          "com.example.shop.payments.CardGateway",
          "com.example.shop.web.CheckoutController",
          "org.apache.catalina.core.ApplicationFilterChain",
          "org.springframework.web.servlet.DispatcherServlet",
          "org.hibernate.engine.jdbc.spi.SqlExceptionHelper",
          "com.zaxxer.hikari.pool.HikariPool",
          "java.util.concurrent.ThreadPoolExecutor");
  private static final List<String> METHODS =
      List.of("run", "invoke", "doFilter", "getConnection", "lambda$submit$0", "handleRequest");
  private static final List<String> THREADS =
      List.of("http-nio-8080-exec-", "scheduling-", "ForkJoinPool.commonPool-worker-");
  private static final List<String> MESSAGES =
      List.of(
          "Accepted order %d for customer %x",
          "Completed 200 OK in %d ms, trace %x",
          "Pool stats (total=10, waiting=%d), last connection %x",
          "Retrying POST https://pay.example.com/v2/charges/%d after a timeout; idempotency key %x");
  private static final List<String> EXCEPTIONS =
      List.of(
          "java.lang.IllegalStateException: the order is already closed",
          "java.net.SocketTimeoutException: Read timed out",
          "java.sql.SQLTransientConnectionException: no connection is available after 30000ms");

  /** Writes whole events, until the file has at least this size. */
  public static JavaLog write(Path file, long bytes) throws IOException {
    Random random = new Random(1);
    long millis = Instant.parse("2026-03-02T00:00:00Z").toEpochMilli();
    long events = 0;
    long traceLines = 0;
    long sum = 0;
    try (Writer out = Files.newBufferedWriter(file, UTF_8)) {
      for (long written = 0; written < bytes; events++) {
        millis += random.nextInt(200);
        boolean failed = random.nextInt(25) == 0;
        String message =
            String.format(
                    Locale.ROOT, pick(MESSAGES, random), random.nextInt(5000), random.nextLong())
                + (failed ? trace(random) : "");
        String event =
            String.format(
                Locale.ROOT,
                "%s %-5s [%s%d] %s - %s\n",
                TIME.format(Instant.ofEpochMilli(millis)),
                failed ? "ERROR" : pick(List.of("DEBUG", "INFO", "INFO", "INFO", "WARN"), random),
                pick(THREADS, random),
                1 + random.nextInt(20),
                pick(CLASSES, random),
                message);
        out.write(event);
        written += event.length();
        traceLines += message.lines().count() - 1;
        sum += millis + message.length();
      }
    }
    return new JavaLog(
        file, new Totals(events, sum), new Totals(events + traceLines, sum - traceLines));
  }

  private static String trace(Random random) {
    StringBuilder trace = new StringBuilder("\n").append(pick(EXCEPTIONS, random));
    addFrames(trace, 10 + random.nextInt(50), random);
    for (int causes = random.nextInt(3); causes > 0; causes--) {
      trace.append("\nCaused by: ").append(pick(EXCEPTIONS, random));
      addFrames(trace, 3 + random.nextInt(12), random);
      trace.append("\n\t... ").append(10 + random.nextInt(50)).append(" common frames omitted");
    }
    return trace.toString();
  }

  private static void addFrames(StringBuilder trace, int count, Random random) {
    for (int i = 0; i < count; i++) {
      String type = pick(CLASSES, random);
      trace.append(
          String.format(
              Locale.ROOT,
              "\n\tat %s.%s(%s.java:%d)",
              type,
              pick(METHODS, random),
              type.substring(type.lastIndexOf('.') + 1),
              1 + random.nextInt(1200)));
    }
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
