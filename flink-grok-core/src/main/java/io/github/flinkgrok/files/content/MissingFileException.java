package io.github.flinkgrok.files.content;

import io.github.flinkgrok.files.listing.ListedFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import org.apache.flink.annotation.Internal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says that a file's text is gone, even if there is a file of its name. */
@Internal
public final class MissingFileException extends FileNotFoundException {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(MissingFileException.class);

  public MissingFileException(ListedFile file) {
    super("The file " + file.name() + " was removed or replaced before it was read to its end.");
  }

  /** Fails, unless the user has asked to go on without such files. */
  public void failOrSkip(boolean skip) throws IOException {
    if (!skip) {
      throw new IOException(
          getMessage() + " Put it back, or set 'source.skip-missing-files' to go on without it.");
    }
    LOG.warn("{} What was left of it is skipped.", getMessage());
  }
}
