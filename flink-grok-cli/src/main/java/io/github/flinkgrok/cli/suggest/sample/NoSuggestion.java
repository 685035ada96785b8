package io.github.flinkgrok.cli.suggest.sample;

/** There is no table for a sample. The message says why, as a clause about the file. */
public final class NoSuggestion extends Exception {
  private static final long serialVersionUID = 1L;

  public NoSuggestion(String why) {
    super(why);
  }
}
