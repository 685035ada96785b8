package io.github.flinkgrok.cli.sql;

import org.apache.flink.client.deployment.executors.LocalExecutor;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.core.execution.PipelineExecutor;
import org.apache.flink.core.execution.PipelineExecutorFactory;

/** Flink's local executor, on a {@link WatchedCluster}. Flink finds it as a service. */
public final class WatchedExecutorFactory implements PipelineExecutorFactory {
  static final String NAME = "flink-grok-local";

  @Override
  public String getName() {
    return NAME;
  }

  @Override
  public boolean isCompatibleWith(Configuration configuration) {
    return NAME.equals(configuration.get(DeploymentOptions.TARGET));
  }

  @Override
  public PipelineExecutor getExecutor(Configuration configuration) {
    return LocalExecutor.createWithFactory(configuration, WatchedCluster::new);
  }
}
