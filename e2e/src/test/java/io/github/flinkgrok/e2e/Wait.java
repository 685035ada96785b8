package io.github.flinkgrok.e2e;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Waits on conditions, with a deadline that only a fault reaches. */
final class Wait {
  static final Duration DEADLINE = Duration.ofMinutes(10);

  private Wait() {}

  static ConditionFactory forThe(String what) {
    return Awaitility.await(what).pollInSameThread().atMost(DEADLINE);
  }
}
