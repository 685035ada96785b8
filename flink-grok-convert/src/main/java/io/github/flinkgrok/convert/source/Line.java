package io.github.flinkgrok.convert.source;

import static io.github.flinkgrok.event.Messages.printable;

import io.github.flinkgrok.event.SpecException;
import java.util.function.Supplier;

/** A line of a configuration file, counted from 1. */
public record Line(String file, int number) {
  /** A mistake that already names its place. */
  private static final class Refusal extends SpecException {
    private static final long serialVersionUID = 1L;

    Refusal(Line line, String message) {
      super(line + ": " + message);
    }
  }

  /**
   * The exception for something here that cannot be translated. Neither text ends in a full stop.
   *
   * @param advice what to write by hand
   */
  public SpecException refuse(String problem, String advice) {
    return new Refusal(this, problem + ". " + advice + ".");
  }

  /** Runs {@code work}, and reports a mistake that has no place yet as one of this construct. */
  public <T> T check(String construct, Supplier<T> work) {
    try {
      return work.get();
    } catch (SpecException e) {
      throw blame(construct, e);
    }
  }

  public SpecException blame(String construct, SpecException mistake) {
    return mistake instanceof Refusal
        ? mistake
        : new Refusal(this, construct + ": " + mistake.getMessage());
  }

  @Override
  public String toString() {
    return printable(file) + ", line " + number;
  }
}
