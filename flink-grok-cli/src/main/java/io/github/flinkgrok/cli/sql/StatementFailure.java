package io.github.flinkgrok.cli.sql;

import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.runtime.client.JobExecutionException;
import org.apache.flink.table.api.SqlParserException;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.SerializedThrowable;

/** A statement that could not be planned, or whose job failed. */
public final class StatementFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The starts of the messages in which Flink only passes a failure on. */
  private static final List<String> WRAPPERS =
      List.of(
          "Failed to execute",
          "Failed to fetch",
          "Failed to wait",
          "Job execution failed",
          "Could not start the JobMaster",
          "Recovery is suppressed",
          "Global failure triggered",
          "One or more fetchers",
          "SplitFetcher thread",
          "Could not forward element",
          "Unable to create a s",
          "Error creating ");

  private static final Pattern UNEXPECTED_WORD = Pattern.compile("Encountered \"(\\w+)\"");

  private final int line;
  private final boolean jobFailed;

  private StatementFailure(int line, boolean jobFailed, String message) {
    super(message);
    this.line = line;
    this.jobFailed = jobFailed;
  }

  static StatementFailure mistake(int line, String message) {
    return new StatementFailure(line, false, message);
  }

  static StatementFailure of(int line, Throwable thrown) {
    List<Throwable> chain = new ArrayList<>();
    for (Throwable link = thrown; link != null; link = link.getCause()) {
      chain.add(link);
    }
    boolean jobFailed =
        ExceptionUtils.findThrowable(thrown, JobExecutionException.class).isPresent()
            // Without checkpoints, Flink gives up on the result of a query whose job has restarted.
            || chain.stream().anyMatch(link -> "Job restarted".equals(link.getMessage()));
    if (!jobFailed && chain.stream().anyMatch(StatementFailure::isOverflow)) {
      return mistake(
          line,
          "The statement nests too deeply for Flink, or chains too many operators. Simplify it.");
    }
    return new StatementFailure(line, jobFailed, explain(chain));
  }

  /** Calcite wraps an overflow of its parser without a message, which Flink then tries to read. */
  private static boolean isOverflow(Throwable link) {
    return link instanceof StackOverflowError
        || (link instanceof NullPointerException
            && messageOf(link).contains("SqlParseException.getMessage()"));
  }

  public int line() {
    return line;
  }

  /** Whether the statement was sound, and its job began. */
  public boolean jobFailed() {
    return jobFailed;
  }

  /** Of a chain of causes, the messages that say something, each once. */
  static String explain(List<Throwable> chain) {
    List<String> messages = new ArrayList<>();
    for (Throwable link : chain) {
      String message = messageOf(link);
      if (link instanceof SpecException) {
        return message;
      }
      if (link instanceof SqlParserException) {
        return explainSyntax(message);
      }
      Throwable cause = link.getCause();
      boolean passesOn =
          cause != null
              && (message.endsWith(cause.toString())
                  || WRAPPERS.stream().anyMatch(message::startsWith));
      if (!passesOn && messages.stream().noneMatch(earlier -> earlier.contains(message))) {
        messages.add(message);
      }
    }
    return String.join("\n", messages);
  }

  /** Leaves out the list of up to several hundred keywords that were expected. */
  private static String explainSyntax(String message) {
    String finding = message.split("\\s*Was expecting one of:", 2)[0];
    Matcher word = UNEXPECTED_WORD.matcher(finding);
    return word.find() && message.contains("<BACK_QUOTED_IDENTIFIER>")
        ? finding + " If that is a name, write `" + word.group(1) + "`."
        : finding;
  }

  private static String messageOf(Throwable link) {
    String message = link.getMessage();
    if (message == null) {
      return link.toString();
    }
    return link instanceof SerializedThrowable remote
        ? message.replace(remote.getOriginalErrorClassName() + ": ", "")
        : message;
  }
}
