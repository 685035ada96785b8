package io.github.flinkgrok.breaker.multiline;

import io.github.flinkgrok.breaker.text.Search;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import java.util.Arrays;

/** Tells what a line is in a Java, .NET, Python, Go, Node.js or PHP stack trace. */
final class TraceLines {
  private static final String LEVEL =
      "(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|SEVERE|FATAL|CRITICAL)\\b";
  private static final String PACKAGE = "(?:[A-Za-z_][\\w$]*\\.)+";

  /** Also Xdebug's and Laravel's forms. */
  private static final String PHP_FRAMES =
      "#\\d+ (?:\\{main\\}|\\[internal function\\]|.*\\(\\d+\\): )|PHP +\\d+\\. "
          + "|(?:(?:PHP )?Stack trace:|\\[stacktrace\\]|\"\\}) *$";

  private static final ExpressionSpec PHP_START =
      ExpressionSpec.of(
          Dialect.REGEX, "Fatal error: +Uncaught ", PatternLibrary.EMPTY, Extent.ANYWHERE);

  /** The kinds, each with the start of its lines. The first that fits counts. */
  @SuppressWarnings("ImmutableEnumChecker") // An expression's spec is immutable.
  enum Kind {
    /** Begins with a time, a level or the like, so it is never part of a trace. */
    RECORD(
        "\\[?\\d\\d[-/:.\\d]| ?(?:\\[ ?|\\[[^\\]]{1,60}\\] +)?"
            + LEVEL
            + "|[IWEF]\\d{4} |\\{\"|(?:time|ts|level)=|[A-Z][a-z]{2} [ \\d]\\d[ ,]"),
    FRAME("[ \\t]+(?:at |\\.\\.\\. \\d+ )| *--- End of "),
    PHP_FRAME(PHP_FRAMES),
    /** Carries a trace on, and its message may take several lines. */
    CAUSE("[ \\t]*(?:Caused by: |Suppressed: |---> )|\\[signal "),
    PHP_CAUSE(
        "Next [\\w\\\\]*(?:Exception|Error)\\w*(?:: | in )|Next \\w+\\\\[\\w\\\\]+: |\\[previous exception\\] "),
    PYTHON_START("Traceback \\(most recent call last\\):"),
    PYTHON_CHAIN("During handling of the above exception|The above exception was the direct cause"),
    GOROUTINE("goroutine \\d+ .*:$|runtime stack:"),
    EXCEPTION(
        "Exception in thread |Unhandled [Ee]xception[.:]|panic: |fatal error: |"
            + PACKAGE
            + "[\\w$]*(?:Exception|Error|Throwable)(?::| \\(0x|$)"),
    /** A logger's name looks the same, so only frames after it prove it an exception. */
    POSSIBLE_EXCEPTION(PACKAGE + "[A-Z][\\w$]*(?::|$)|\\w*(?:Error|Exception)(?::| \\[|$)"),
    INDENTED("[ \\t]"),
    GO_CALL("created by |exit status \\d|\\.\\.\\.|\\[originating from |[^ (]+\\(.*\\)$"),
    OTHER("");

    private final ExpressionSpec start;

    Kind(String start) {
      this.start = ExpressionSpec.of(Dialect.REGEX, start, PatternLibrary.EMPTY, Extent.PREFIX);
    }
  }

  private static final Kind[] KINDS = Kind.values();

  private final Search[] searches =
      Arrays.stream(KINDS).map(kind -> new Search(kind.start)).toArray(Search[]::new);

  private final Search phpStart = new Search(PHP_START);

  /** Whether PHP's message begins in this line, which may go on for more before the frames. */
  boolean startsPhpMessage(TextSpan line) {
    return phpStart.finds(line);
  }

  boolean mayStartEvent(TextSpan line) {
    return switch (kindOf(line, true)) {
      case FRAME, PHP_FRAME, CAUSE, PHP_CAUSE, INDENTED -> false;
      default -> true;
    };
  }

  Kind kindOf(TextSpan line, boolean knowsPhp) {
    for (int i = 0; i < KINDS.length; i++) {
      boolean known = knowsPhp || (KINDS[i] != Kind.PHP_FRAME && KINDS[i] != Kind.PHP_CAUSE);
      if (known && searches[i].finds(line)) {
        return KINDS[i];
      }
    }
    return Kind.OTHER;
  }
}
