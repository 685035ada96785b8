package io.github.flinkgrok.cli.sql;

import java.util.concurrent.CompletableFuture;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.runtime.rpc.RpcSystem;
import org.apache.flink.util.Reference;
import org.apache.flink.util.concurrent.FutureUtils;

/**
 * The RPC system of all embedded clusters. By default each cluster, and so each job of a script,
 * unpacks its own from a jar of 20 MB and loads 1,400 classes again.
 */
final class SharedRpcSystem {
  /** Loads on another thread, while the first statements are planned. */
  static final SharedRpcSystem INSTANCE = new SharedRpcSystem();

  private final CompletableFuture<RpcSystem> system =
      FutureUtils.supplyAsync(SharedRpcSystem::load, task -> new Thread(task, "load-rpc").start());

  private SharedRpcSystem() {}

  Reference<RpcSystem> borrow() {
    return Reference.borrowed(system.join());
  }

  /** Waits until nothing more is written to the scratch folder. A failure is for who borrows. */
  void awaitLoading() {
    system.handle((loaded, failure) -> true).join();
  }

  private static RpcSystem load() throws Exception {
    Configuration configuration =
        new Configuration().set(CoreOptions.TMP_DIRS, ScratchFolder.PATH.toString());
    RpcSystem system = RpcSystem.load(configuration);
    // Starting a service loads the classes. A local one opens no port.
    var unused = system.localServiceBuilder(configuration).createAndStart().closeAsync();
    return system;
  }
}
