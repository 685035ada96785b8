package io.github.flinkgrok.parse.write;

import static java.lang.invoke.MethodType.methodType;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.parse.convert.ColumnSink;
import io.github.flinkgrok.parse.extract.Fault;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.stream.IntStream;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Does what {@link ColumnWriter#writeAll} does, for the columns of every event. In a loop all
 * columns share one call, whose target the processor must guess. Here the writers are bound into
 * method handles, which the JIT turns into straight code with each writer as a constant.
 */
@Internal
public final class ColumnChain {
  /** More would outgrow what the JIT inlines into one method. */
  private static final int COLUMNS_PER_HANDLE = 12;

  private static final MethodHandle WRITE =
      method(ColumnWriter.class, "write", Fault.class, Event.class, ColumnSink.class);
  private static final MethodHandle PASSES =
      method(ColumnChain.class, "passes", boolean.class, Fault.class);

  /** Each is {@code boolean (Event, ColumnSink)}, and false after a fault. */
  private final MethodHandle[] handles;

  private @Nullable Fault fault;

  public ColumnChain(ColumnWriter[] writers) {
    handles =
        IntStream.iterate(0, from -> from < writers.length, from -> from + COLUMNS_PER_HANDLE)
            .mapToObj(
                from -> handle(writers, from, Math.min(writers.length, from + COLUMNS_PER_HANDLE)))
            .toArray(MethodHandle[]::new);
  }

  /** Stops at the first fault. */
  public @Nullable Fault write(Event event, ColumnSink sink) {
    try {
      for (MethodHandle handle : handles) {
        if (!(boolean) handle.invokeExact(event, sink)) {
          return fault;
        }
      }
      return null;
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError("No writer throws a checked exception.", e);
    }
  }

  /** {@code passes(first.write(event, sink)) && passes(second.write(event, sink)) && ...} */
  private MethodHandle handle(ColumnWriter[] writers, int from, int to) {
    if (to - from == 1) {
      return MethodHandles.filterReturnValue(
          WRITE.bindTo(writers[from].withFastPath()), PASSES.bindTo(this));
    }
    // By halves, because the JIT inlines only to some depth.
    int middle = (from + to) / 2;
    MethodHandle first = handle(writers, from, middle);
    return MethodHandles.guardWithTest(
        first, handle(writers, middle, to), MethodHandles.empty(first.type()));
  }

  @SuppressWarnings("UnusedMethod") // It is called through a handle.
  private boolean passes(@Nullable Fault found) {
    if (found != null) {
      fault = found;
    }
    return found == null;
  }

  private static MethodHandle method(
      Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
    try {
      return MethodHandles.lookup().findVirtual(owner, name, methodType(result, parameters));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
