package io.github.flinkgrok.datastream.breaking;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.breaker.settings.BreakerSettings;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lends breakers to keys. A breaker takes much more memory than a typical pending event, so with
 * many keys one is borrowed for a record at a time. A key with much pending text keeps its breaker,
 * since saving it after each record would take quadratic time.
 */
final class BreakerPool {
  private static final int BREAKERS_KEPT = 1024;
  private static final int LONG_STATE_BYTES = 4096;

  private final BreakerSpec spec;
  private @Nullable Breaker spare;
  private int lent;

  BreakerPool(BreakerSpec spec) {
    this.spec = spec;
  }

  /**
   * @param saved null for a new stream
   */
  Breaker lend(String source, byte @Nullable [] saved) throws IOException {
    Breaker breaker = spare == null ? spec.newBreaker(source) : spare;
    spare = null;
    lent++;
    breaker.setSource(source);
    if (saved != null) {
      breaker.restore(saved);
    }
    return breaker;
  }

  boolean shouldReclaim(Breaker breaker) {
    return lent > BREAKERS_KEPT && breaker.offset() - breaker.pendingOffset() < LONG_STATE_BYTES;
  }

  void takeBack(Breaker breaker) {
    breaker.reset();
    spare = breaker;
    lent--;
  }

  /**
   * Whether the start of a stream decides how all of it is read: by a header, the choice of a rule,
   * or a byte-order mark.
   */
  boolean dependsOnStart() {
    BreakerSettings cut = spec.rule().cut();
    return !spec.choices().isEmpty()
        || cut instanceof BreakerSettings.Header
        || (cut instanceof BreakerSettings.Csv csv && csv.columnNames().isEmpty())
        || List.of("UTF-16", "UTF-32").contains(spec.decoding().charset());
  }
}
