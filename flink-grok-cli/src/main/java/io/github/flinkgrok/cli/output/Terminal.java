package io.github.flinkgrok.cli.output;

/**
 * Which of the standard streams a person is watching.
 *
 * @param colour whether results may be coloured
 */
public record Terminal(boolean out, boolean err, boolean colour) {
  public static final Terminal NONE = new Terminal(false, false, false);

  /** Java 17 cannot ask whether one stream is a terminal, so the launcher says it. */
  public static Terminal ofProcess() {
    boolean capable = !"dumb".equals(System.getenv("TERM"));
    boolean out = capable && Boolean.getBoolean("flinkgrok.terminal.out");
    boolean err = capable && Boolean.getBoolean("flinkgrok.terminal.err");
    return new Terminal(out, err, out && System.getenv().getOrDefault("NO_COLOR", "").isEmpty());
  }
}
