package io.github.flinkgrok.benchmarks;

import io.github.flinkgrok.benchmarks.breaking.BreakingSuite;
import io.github.flinkgrok.benchmarks.follow.FollowSuite;
import io.github.flinkgrok.benchmarks.job.FilesSuite;
import io.github.flinkgrok.benchmarks.job.JobSuite;
import io.github.flinkgrok.benchmarks.json.JsonSuite;
import io.github.flinkgrok.benchmarks.matcher.ListSuite;
import io.github.flinkgrok.benchmarks.matcher.MatcherSuite;
import io.github.flinkgrok.benchmarks.pushdown.PushDownSuite;
import io.github.flinkgrok.benchmarks.start.StartSuite;
import io.github.flinkgrok.benchmarks.steps.StepsSuite;
import io.github.flinkgrok.benchmarks.stream.StreamSuite;
import io.github.flinkgrok.benchmarks.tools.ToolSuite;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs the named suites, or all of them. Tables go to standard output, progress to standard error.
 */
public final class Benchmarks {
  private interface Suite {
    List<Table> run() throws Exception;
  }

  private Benchmarks() {}

  public static void main(String[] args) throws Exception {
    Map<String, Suite> suites = new LinkedHashMap<>();
    suites.put("matcher", MatcherSuite::run);
    suites.put("list", ListSuite::run);
    suites.put("job", JobSuite::run);
    suites.put("tools", ToolSuite::run);
    suites.put("files", FilesSuite::run);
    suites.put("follow", FollowSuite::run);
    suites.put("pushdown", PushDownSuite::run);
    suites.put("breaking", BreakingSuite::run);
    suites.put("steps", StepsSuite::run);
    suites.put("json", JsonSuite::run);
    suites.put("stream", StreamSuite::run);
    suites.put("start", StartSuite::run);

    List<String> chosen = List.copyOf(args.length == 0 ? suites.keySet() : List.of(args));
    if (!suites.keySet().containsAll(chosen)) {
      System.err.println("The suites are: " + String.join(", ", suites.keySet()));
      System.exit(2);
    }
    if (Logs.shared("").isEmpty()) {
      System.err.println("The shared data is absent, so generated lines stand in for real logs.");
    }
    for (Map.Entry<String, Suite> suite : suites.entrySet()) {
      if (chosen.contains(suite.getKey())) {
        suite.getValue().run().forEach(System.out::println);
      }
    }
  }
}
