package io.github.flinkgrok.files;

import io.github.flinkgrok.breaker.BreakerSpec;
import java.io.IOException;

/**
 * A file that is to be read.
 *
 * @param splittable whether it can be read in byte ranges
 */
record Found(LogFile file, boolean splittable) {
  static Found examine(ListedFile listed, BreakerSpec breaker) throws IOException {
    try (FileText text = FileText.open(listed)) {
      return new Found(
          LogFile.of(listed, text), !text.compressed() && breaker.splittable(text.head()));
    }
  }
}
