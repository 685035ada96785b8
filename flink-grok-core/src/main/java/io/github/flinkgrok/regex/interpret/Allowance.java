package io.github.flinkgrok.regex.interpret;

/** The memory that one search may still take for its memo and stack. */
final class Allowance {
  static final int MAX_BYTES = 64 << 20;

  /** Ends a search that would pass the limit. */
  static final class Exceeded extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Exceeded() {
      super(null, null, false, false);
    }
  }

  private long remainingInts;

  void reset() {
    remainingInts = MAX_BYTES / Integer.BYTES;
  }

  /** Grants at least {@code needed} ints, and up to {@code wanted} if they are to spare. */
  int take(int needed, int wanted) {
    if (needed > remainingInts) {
      throw new Exceeded();
    }
    int granted = (int) Math.max(needed, Math.min(wanted, remainingInts / 2));
    remainingInts -= granted;
    return granted;
  }
}
