package io.github.flinkgrok.time;

/** Why a text gave no time. */
enum TimeFailure {
  NONE,
  NO_FIT,
  AMBIGUOUS_DATE,
  AMBIGUOUS_ZONE,
  NO_DATE,
  NO_CLOCK,
  IMPOSSIBLE_DATE,
  IMPOSSIBLE_CLOCK,
  EPOCH_OUT_OF_RANGE
}
