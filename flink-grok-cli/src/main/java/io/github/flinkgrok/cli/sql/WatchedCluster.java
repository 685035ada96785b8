package io.github.flinkgrok.cli.sql;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.api.common.JobSubmissionResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.scheduler.ExecutionGraphInfo;
import org.apache.flink.runtime.scheduler.exceptionhistory.RootExceptionHistoryEntry;
import org.apache.flink.streaming.api.graph.ExecutionPlan;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An embedded cluster that says when and why its job restarts, which Flink only writes to its log.
 */
final class WatchedCluster extends MiniCluster {
  private static final Logger LOG = LoggerFactory.getLogger(WatchedCluster.class);
  private static final Executor SOON =
      CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS);
  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  private long lastFailure;
  private String lastCause = "";

  WatchedCluster(MiniClusterConfiguration configuration) {
    super(configuration, SharedRpcSystem.INSTANCE::borrow);
  }

  @Override
  public CompletableFuture<JobSubmissionResult> submitJob(ExecutionPlan plan) {
    return super.submitJob(plan)
        .thenApply(
            submitted -> {
              watch(submitted.getJobID());
              return submitted;
            });
  }

  /** The watch ends with the cluster, when a request fails. */
  private void watch(JobID job) {
    var unused =
        CompletableFuture.completedFuture(job)
            .thenComposeAsync(id -> getDispatcherGatewayFuture(), SOON)
            .thenCompose(dispatcher -> dispatcher.requestExecutionGraphInfo(job, TIMEOUT))
            .thenAccept(
                info -> {
                  report(info);
                  watch(job);
                });
  }

  private void report(ExecutionGraphInfo info) {
    JobStatus status = info.getArchivedExecutionGraph().getState();
    if (status != JobStatus.RUNNING && status != JobStatus.RESTARTING) {
      return;
    }
    for (RootExceptionHistoryEntry failure : info.getExceptionHistory()) {
      if (failure.getTimestamp() > lastFailure) {
        String cause =
            StatementFailure.explain(ExceptionUtils.getThrowableList(failure.getException()));
        RepeatedWarnings.jobRestarts();
        LOG.warn(
            "The job failed at {} and restarts{}",
            Instant.ofEpochMilli(failure.getTimestamp()).truncatedTo(ChronoUnit.SECONDS),
            cause.equals(lastCause) ? ", for the same reason." : ": " + cause);
        lastFailure = failure.getTimestamp();
        lastCause = cause;
      }
    }
  }
}
