package io.github.flinkgrok.breaker;

import java.io.Serializable;

/** A type of breaker with its settings. */
public sealed interface Cut extends Serializable {
  BreakerType type();

  /** A type that has no settings. */
  record Plain(BreakerType type) implements Cut {}
}
