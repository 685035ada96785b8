package io.github.flinkgrok.cli.sql;

import static java.util.Map.entry;

import io.github.flinkgrok.sql.GrokModule;
import java.io.Closeable;
import java.io.IOException;
import java.net.URL;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.table.api.bridge.internal.AbstractStreamTableEnvironmentImpl;
import org.apache.flink.table.api.bridge.java.internal.StreamTableEnvironmentImpl;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.catalog.CatalogManager;
import org.apache.flink.table.catalog.CatalogStoreHolder;
import org.apache.flink.table.catalog.FunctionCatalog;
import org.apache.flink.table.catalog.GenericInMemoryCatalog;
import org.apache.flink.table.catalog.GenericInMemoryCatalogStore;
import org.apache.flink.table.delegation.Executor;
import org.apache.flink.table.factories.PlannerFactoryUtil;
import org.apache.flink.table.module.ModuleManager;
import org.apache.flink.table.resource.ResourceManager;

/**
 * What a script builds up: settings, catalogs, functions, modules and jars.
 *
 * <p>A table environment is bound to batch or to streaming, and cannot forget a setting. So, as in
 * Flink's SQL client, each statement gets a new one over this shared state.
 */
final class Session implements Closeable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final Map<String, String> DEFAULTS =
      Map.ofEntries(
          entry("execution.target", WatchedExecutorFactory.NAME),
          entry("execution.attached", "true"),
          entry("jobmanager.bind-host", LOOPBACK),
          entry("taskmanager.bind-host", LOOPBACK),
          entry("taskmanager.host", LOOPBACK),
          entry("rest.bind-address", LOOPBACK),
          entry("rest.address", LOOPBACK),
          entry("io.tmp.dirs", ScratchFolder.PATH.toString()),
          entry("web.tmpdir", ScratchFolder.PATH.toString()),
          entry("parallelism.default", "1"),
          // After many small files, Flink at times waits this long for a thread that has finished.
          entry("source.reader.close.timeout", "1000"),
          entry("table.local-time-zone", "UTC"),
          entry("table.display.max-column-width", "250"),
          // The planner caches classes that it generated, for later scripts in the same JVM.
          entry("classloader.check-leaked-classloader", "false"),
          // A script for a cluster adds our jar, whose classes must not mix with those here.
          entry("classloader.parent-first-patterns.additional", "io.github.flinkgrok."));

  private final SharedRpcSystem rpc = SharedRpcSystem.INSTANCE;
  private final Configuration settings = Configuration.fromMap(DEFAULTS);

  private final ModuleManager modules = new ModuleManager();
  private final ResourceManager resources;
  private final CatalogManager catalogs;
  private final FunctionCatalog functions;

  Session() {
    resources =
        ResourceManager.createResourceManager(new URL[0], Session.class.getClassLoader(), settings);
    EnvironmentSettings names = EnvironmentSettings.inBatchMode();
    catalogs =
        CatalogManager.newBuilder()
            .classLoader(classLoader())
            .config(settings)
            .defaultCatalog(
                names.getBuiltInCatalogName(),
                new GenericInMemoryCatalog(
                    names.getBuiltInCatalogName(), names.getBuiltInDatabaseName()))
            .catalogStoreHolder(
                CatalogStoreHolder.newBuilder()
                    .catalogStore(new GenericInMemoryCatalogStore())
                    .config(settings)
                    .classloader(classLoader())
                    .build())
            .build();
    functions = new FunctionCatalog(settings, resources, catalogs, modules);
    modules.loadModule(GrokModule.NAME, new GrokModule());
  }

  ClassLoader classLoader() {
    return resources.getUserClassLoader();
  }

  /** The mode that the script has set. Flink SQL has no automatic mode, but we do. */
  Optional<RuntimeExecutionMode> mode() {
    return settings
        .getOptional(ExecutionOptions.RUNTIME_MODE)
        .filter(mode -> mode != RuntimeExecutionMode.AUTOMATIC);
  }

  Map<String, String> settings() {
    return new TreeMap<>(settings.toMap());
  }

  void set(String key, String value) {
    settings.setString(key, value);
  }

  void reset(String key) {
    settings.removeKey(key);
    if (DEFAULTS.containsKey(key)) {
      settings.setString(key, DEFAULTS.get(key));
    }
  }

  TableEnvironmentInternal newEnvironment(RuntimeExecutionMode mode) {
    Configuration configuration =
        new Configuration(settings).set(ExecutionOptions.RUNTIME_MODE, mode);
    // The runner waits for every job itself. Flink's own wait would lose the cause of a failure.
    configuration.set(TableConfigOptions.TABLE_DML_SYNC, false);
    StreamExecutionEnvironment jobs = new StreamExecutionEnvironment(configuration, classLoader());
    Executor executor = AbstractStreamTableEnvironmentImpl.lookupExecutor(classLoader(), jobs);
    TableConfig config = TableConfig.getDefault();
    config.setRootConfiguration(executor.getConfiguration());
    config.addConfiguration(configuration);
    return new StreamTableEnvironmentImpl(
        catalogs,
        modules,
        resources,
        functions,
        config,
        jobs,
        PlannerFactoryUtil.createPlanner(
            executor, config, classLoader(), modules, catalogs, functions),
        executor,
        mode == RuntimeExecutionMode.STREAMING);
  }

  @Override
  public void close() throws IOException {
    rpc.awaitLoading();
    catalogs.close();
    resources.close();
  }
}
