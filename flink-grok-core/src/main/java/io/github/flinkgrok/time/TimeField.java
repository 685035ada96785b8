package io.github.flinkgrok.time;

/** One part of a written time. */
enum TimeField {
  YEAR("year"),
  MONTH("month"),
  DAY("day"),
  DAY_OF_YEAR("day of the year"),
  WEEK_YEAR("week-based year"),
  WEEK("week"),
  /** From Monday, 1; Sunday is 7 or 0. */
  WEEKDAY("day of the week"),
  HOUR("hour"),
  /** From 1 to 24, which is midnight. */
  HOUR_FROM_ONE("hour"),
  HOUR_OF_HALF_DAY("hour"),
  /** 0 before noon, else 1. */
  HALF_DAY("AM or PM"),
  MINUTE("minute"),
  SECOND("second"),
  NANO("fraction of a second"),
  EPOCH_SECOND("epoch"),
  /** Seconds east of UTC. */
  OFFSET("zone"),
  /** An index of {@link Zones#region}. */
  REGION("zone"),
  /** An index of {@link Zones#ambiguousName}. */
  AMBIGUOUS_ZONE("zone"),
  /** Marks a numeric date whose order of day, month and year is unknown. It has no value. */
  AMBIGUOUS_DATE("date");

  static final int HOURS = HOUR.bit | HOUR_FROM_ONE.bit | HOUR_OF_HALF_DAY.bit;
  static final int CLOCK = HOURS | EPOCH_SECOND.bit;
  static final int DATE = YEAR.bit | DAY.bit | DAY_OF_YEAR.bit | WEEK.bit | EPOCH_SECOND.bit;
  static final int ZONE = OFFSET.bit | REGION.bit | AMBIGUOUS_ZONE.bit;

  final String label;

  /** This field in a set of fields. */
  final int bit;

  @SuppressWarnings("EnumOrdinal") // Sets of fields never leave the process.
  TimeField(String label) {
    this.label = label;
    this.bit = 1 << ordinal();
  }
}
