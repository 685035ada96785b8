package io.github.flinkgrok.breaker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** In these logs, a line of three equals signs stands where one event ends and the next begins. */
class StackTraceTest {
  @Test
  void whatTheJvmPrintsIsOneEvent() {
    Exception thrown =
        new Failure("two\nlines", new IllegalStateException("and\n\nthree more\n1) here"));
    thrown.addSuppressed(new AssertionError("\nExpecting:\n  <1>\nto be <2>"));
    StringWriter trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    assertEvents(
        "INFO before\n===\nERROR failed\n" + trace + "===\n" + trace + "===\nplain text\n");
  }

  @Test
  void linesAfterAnExceptionWithoutFramesStayApart() {
    assertEvents(
        """
        2025-03-05 10:00:00 ERROR a
        java.lang.NullPointerException
        ===
        plain
        ===
        just before
        Exception in thread "main" java.io.IOException: x
        \tat A.b(A.java:1) ~[app.jar:1.0]
        \t... 3 common frames omitted
        ===
         INFO aligned to the right
        ===
        com.acme.Main: a logger's name
        ===
        com.acme.Main: again
        ===
        [main] WARN last
        """);
  }

  @Test
  void python() {
    assertEvents(
        """
        ERROR:root:failed
        Traceback (most recent call last):
          File "a.py", line 2, in <module>
            at = d["k"]
                 ~^^^^^
        KeyError: 'k'

        During handling of the above exception, another exception occurred:

        Traceback (most recent call last):
          File "a.py", line 4, in <module>
        app.Stop
        ===
        plain
        ===
        2025-03-05 10:00:00,1 Traceback (most recent call last):
          File "a.py", line 4, in <module>
        KeyboardInterrupt
        ===
        Traceback (most recent call last):
          File "b.py", line 1, in <module>
        ValueError: x
        ===
        INFO:root:next
        """);
  }

  @Test
  void aPythonMessageGoesOnUpToTheNextRecord() {
    String trace =
        """
        Traceback (most recent call last):
          File "a.py", line 8, in run
        shop.Failed: (409)
        Reason: Conflict

        HTTP response body: {}
        """;
    assertEvents(trace + "===\nERROR a\n" + trace + "===\nERROR b\n" + trace);
    assertEvents("ERROR a\n" + trace + "one more line\n".repeat(60) + "===\nINFO b\n");
  }

  @Test
  void whereNoLineIsARecordAPythonTraceEndsWithItsException() {
    assertEvents(
        """
        failed
        Traceback (most recent call last):
          File "a.py", line 8, in run
        ValueError: x
        ===
        plain
        ===
        more
        """);
  }

  @Test
  void php() {
    assertEvents(
        """
        [05-Mar-2025 10:00:00 UTC] PHP Fatal error:  Uncaught LogicException: two
        lines in /srv/a.php:4
        Stack trace:
        #0 [internal function]: load(1)
        #1 /srv/a.php(9): array_map('load', Array)
        #2 {main}

        Next Shop\\Failed: outer in /srv/a.php:11
        Stack trace:
        #0 {main}
          thrown in /srv/a.php on line 11
        ===
        #1 in the charts
        ===
        Next time: better
        ===
        [2025-03-05 10:00:01] local.ERROR: no cart {"exception":"[object] (Exception(code: 0): no cart at /srv/a.php:9)
        [stacktrace]
        #0 /srv/b.php(3): load()
        #1 {main}
        "}
        ===
        done
        """);
  }

  @Test
  void go() {
    assertEvents(
        """
        2025/03/05 10:00:00 starting
        panic: runtime error: invalid memory address or nil pointer dereference
        [signal SIGSEGV: segmentation violation code=0x1 addr=0x0 pc=0x47e0b6]

        goroutine 1 [running]:
        example.com/app/db.(*Pool).Get(0x0, {0x4a1f20, 0x3})
        \t/src/db/pool.go:12 +0x16
        panic({0x48a, 0x4b})
        \t/go/src/runtime/panic.go:770 +0x132
        created by main.main in goroutine 1
        \t/src/main.go:8 +0x1a
        exit status 2
        ===
        starting again
        ===
        f(x)
        """);
  }

  @Test
  void dotNetAndNode() {
    assertEvents(
        """
        fail: Shop.Orders[0]
              Could not save
        System.InvalidOperationException: outer
         ---> System.Net.Sockets.SocketException (111): Connection refused
           at Shop.Db.Open() in /src/Db.cs:line 10
           --- End of inner exception stack trace ---
           at Shop.Orders.Save()
        --- End of stack trace from previous location ---
           at Program.Main()
        ===
        request failed
        TypeError: x is not a function
            at run (/app/index.js:3:9)
        ===
        done
        """);
  }

  private static void assertEvents(String log) {
    assertThat(Output.of(log.replace("===\n", ""), "breaker=stack-trace").texts())
        .containsExactlyElementsOf(
            Arrays.stream(log.split("===\n", -1)).map(String::stripTrailing).toList());
  }

  /** Its name does not say that it is an exception. */
  private static final class Failure extends Exception {
    Failure(String message, Throwable cause) {
      super(message, cause);
    }
  }
}
